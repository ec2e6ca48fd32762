package machines

import (
	"context"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/drivers"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

type configCheck = engine.Check[MachineConfigV2Args]

func validateConfig(ctx context.Context, check *configCheck) {
	args := check.Args
	block, driver := shape.Chosen(args).Name, driverOfKind(args.kind())
	if rules := validation.IsDNS1123Subdomain(args.namePrefix() + "xxxxx"); len(rules) > 0 && check.Changed("generateName") {
		check.Fail("generateName", "%q does not make a valid name: %s", args.GenerateName, strings.Join(rules, "; "))
	}
	if login := args.Openstack; login != nil && login.Username != "" && login.UserID != "" {
		check.Fail(block+".userId", "cannot be set together with username")
	}
	if client := check.Session.Client; client != nil && check.IsNew() && driver != "" {
		const remedy = "depend on a CloudCredential or a NodeDriverActivation for it"
		if advice := drivers.Advice(ctx, client, driver, remedy); advice != "" {
			check.Warn(block, "%s", advice)
		}
	}
	if args.Any != nil {
		checkDriverConfig(ctx, check)
	}
}
