package machines

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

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

// driverAdvice is whyUnusable for a preview. It is empty too if the server does not show its drivers.
func driverAdvice(ctx context.Context, client *rancher.Client, name, remedy string) string {
	drivers, err := client.CachedList(ctx, nodeDriversPath)
	if err != nil || len(drivers) == 0 {
		return ""
	}
	return whyUnusable(drivers, name, remedy)
}

// postOnceServed creates an object of a driver's type, which Rancher serves a little after the driver's activation.
func postOnceServed[A, S any](ctx context.Context, op *engine.Op[A, S], driver string, notServed func(error) bool) error {
	started := time.Now()
	return op.Retry(ctx, func(ctx context.Context) error {
		err := op.Post(ctx)
		if !notServed(err) || time.Since(started) < activationWait {
			return err
		}
		drivers, _ := op.Client.List(ctx, nodeDriversPath) // without the list, Rancher's own answer stands
		if why := whyUnusable(drivers, driver, "an administrator can activate it with a NodeDriverActivation"); why != "" && len(drivers) > 0 {
			return errors.New(why)
		}
		return err
	}, func(err error) bool { return notServed(err) && time.Since(started) < servingWait })
}

// saying matches an error by its words, for those that have no code of their own.
func saying(words string) func(error) bool {
	return func(err error) bool { return err != nil && strings.Contains(err.Error(), words) }
}

// blockNames lists the drivers' blocks of a resource.
func blockNames[A any]() []string {
	var names []string
	for _, field := range shape.Of[A]().Fields {
		if field.OneOf {
			names = append(names, field.Name)
		}
	}
	return names
}
