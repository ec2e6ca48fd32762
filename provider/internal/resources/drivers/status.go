package drivers

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// failureAge is how long a driver's failure must have stood to be final. A younger one may be
// from the URL that an update has just mended, or a download that Rancher is about to repeat.
const failureAge = 10 * time.Second

// statusOf judges a node or cluster driver as Norman shows it, at a time on the server's clock.
// An inactive driver is done at once, and an active one when Rancher has installed it.
func statusOf(driver rancher.Object, now time.Time) (await.Status, error) {
	if !driver.Bool("active") {
		return await.Done, nil
	}
	for _, step := range []string{"Downloaded", "Installed"} {
		condition := driver.Condition(step)
		if condition.String("status") == "True" {
			continue
		}
		since, _ := time.Parse(time.RFC3339, condition.String("lastUpdateTime")) // a failure without a time counts as old
		if condition.String("status") == "False" && now.Sub(since) > failureAge {
			return await.Status{}, fmt.Errorf("the driver could not be %s: %s", strings.ToLower(step), condition.String("message"))
		}
		return await.Pending("%s", cmp.Or(condition.String("message"), "waiting for the driver to be "+strings.ToLower(step))), nil
	}
	if state := driver.String("state"); state != "active" {
		return await.Pending("%s", cmp.Or(driver.String("transitioningMessage"), "the driver is "+state)), nil
	}
	return await.Done, nil
}

func isInstalled[A, S any](_ context.Context, v *engine.View[A, S]) (await.Status, error) {
	return statusOf(v.Live, v.Client.Now())
}
