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
	checkKeyPair(check)
	if client := check.Session.Client; client != nil && check.IsNew() && driver != "" {
		const remedy = "depend on a CloudCredential or a NodeDriverActivation for it"
		if advice := drivers.Advice(ctx, client, driver, remedy); advice != "" {
			check.Note(block, "%s", advice)
		}
	}
	if args.Any != nil {
		checkDriverConfig(ctx, check)
	}
}

// checkKeyPair wants both halves or neither. Rancher gives the driver no public key to import, so every machine would
// fail (createKeyPair in drivers/amazonec2/amazonec2.go of rancher/machine).
func checkKeyPair(check *configCheck) {
	const name, key = "amazonec2Config.keypairName", "amazonec2Config.sshKeyContents"
	switch ec2 := check.Args.Amazonec2; {
	case ec2 == nil || !check.Known(name, key) || !check.Changed(name, key):
	case ec2.KeypairName == "" && ec2.SSHKeyContents != "":
		check.Fail(name, "is required with sshKeyContents: name the EC2 key pair that the key belongs to")
	case ec2.KeypairName != "" && ec2.SSHKeyContents == "":
		check.Fail(key, "is required with keypairName: Rancher logs in to each machine with that pair's private key")
	}
}
