package drivers

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

const (
	// activationWait is how long an inactive driver is watched, in case another resource is activating it.
	activationWait = 5 * time.Second
	// servingWait is how long Rancher may take to serve the types of an active driver.
	servingWait = time.Minute
)

// driverNamed returns the node driver of this name, an active one if there are several, or nil.
func driverNamed(drivers []rancher.Object, name string) (found rancher.Object) {
	for _, driver := range drivers {
		if driver.String("name") == name && !found.Bool("active") {
			found = driver
		}
	}
	return found
}

// whyUnusable says why a driver cannot be used, and is empty if it is active.
func whyUnusable(drivers []rancher.Object, name, remedy string) string {
	switch driver := driverNamed(drivers, name); {
	case driver == nil:
		return noSuchDriver(drivers, "name", name)
	case !driver.Bool("active"):
		return fmt.Sprintf("the node driver %q is not active: %s", name, remedy)
	}
	return ""
}

func noSuchDriver(drivers []rancher.Object, field, name string) string {
	return fmt.Sprintf("the server has no node driver %q%s", name, shape.DidYouMean(name, rancher.Pluck(drivers, field)))
}

// Advice is whyUnusable for a preview. It is empty too if the server does not show its drivers.
func Advice(ctx context.Context, client rancher.Reader, name, remedy string) string {
	drivers, err := client.CachedList(ctx, nodeDriversPath)
	if err != nil || len(drivers) == 0 {
		return ""
	}
	return whyUnusable(drivers, name, remedy)
}

// AwaitServed judges Rancher's refusal of an object whose type it does not serve. It does so a little after
// the driver's activation.
func AwaitServed(ctx context.Context, client rancher.Reader, driver string, refusal error, waited time.Duration) (await.Status, error) {
	if waited >= activationWait {
		drivers, _ := client.List(ctx, nodeDriversPath) // without the list, Rancher's own answer stands
		if why := whyUnusable(drivers, driver, "an administrator can activate it with a NodeDriverActivation"); why != "" && len(drivers) > 0 {
			return await.Status{}, errors.New(why)
		}
	}
	if waited >= servingWait {
		return await.Status{}, refusal
	}
	return await.Pending("%s", refusal), nil
}

// Activate turns a node driver on if it is off, and waits until it is installed.
func Activate(ctx context.Context, task *engine.Task, client *rancher.Client, name string) error {
	drivers, _ := client.CachedList(ctx, nodeDriversPath) // without the list, the write that needs the driver tells
	driver := driverNamed(drivers, name)
	if driver == nil || driver.Bool("active") {
		return nil
	}
	path := rancher.Path(nodeDriversPath+"/%s", driver.String("id"))
	return task.Wait(ctx, func(ctx context.Context) (await.Status, error) {
		driver, err := client.Get(ctx, path)
		if err == nil && !driver.Bool("active") {
			driver, err = client.Post(rancher.Repeatable(ctx), path+"?action=activate", nil)
		}
		if err != nil {
			return await.Status{}, err
		}
		return statusOf(driver, client.Now())
	})
}

// ListActive lists the node drivers that are active.
func ListActive(ctx context.Context, client rancher.Reader) ([]rancher.Object, error) {
	drivers, err := client.List(ctx, nodeDriversPath+"?active=true")
	return slices.DeleteFunc(drivers, func(driver rancher.Object) bool { return !driver.Bool("active") || driver.String("name") == "" }), err
}
