package machines

import (
	"maps"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// anyCredentialKey is where the engine reads and writes a DriverCredential. Rancher has no such field.
const anyCredentialKey = "driverCredentialConfig" //nolint:gosec // a field name

// DriverCredential is a credential for a node driver that has no block of its own.
type DriverCredential struct {
	// Driver is the name of the node driver, such as `exoscale`.
	Driver string `pulumi:"driver" provider:"replaceOnChanges"`
	// Values holds the fields that `/v3/schemas/<driver>credentialconfig` lists on the server.
	Values map[string]string `pulumi:"values" provider:"secret"`
}

func (c *DriverCredential) values() map[string]any {
	values := map[string]any{}
	if c != nil {
		for key, value := range c.Values {
			values[key] = value
		}
	}
	return values
}

// writeDriverCredential moves the declared values to the driver's own block.
func writeDriverCredential(v *credentialView, credential rancher.Object) {
	declared := credential.Map(anyCredentialKey, "values")
	credential.Delete(anyCredentialKey)
	if v.Args.Any == nil {
		return
	}
	block, old := rancher.Object{}, v.OldArgs.Any.values()
	maps.Copy(block, credential.Map(v.Args.Any.Driver+credentialSuffix))
	for key := range old {
		if _, kept := v.Args.Any.Values[key]; !kept {
			block[key] = ""
		}
	}
	for key, value := range declared {
		// A field that is not read back is sent only when it changes.
		if _, readable := block[key]; readable || old[key] != value {
			block[key] = value
		}
	}
	credential.Set(block, v.Args.Any.Driver+credentialSuffix)
}

// readDriverCredential shows the driver's block as a DriverCredential, if it is declared so or has no other form.
func readDriverCredential(v *credentialView) {
	driver := driverOfCredential(v.Live)
	v.State.Driver = driver
	if driver == "" || v.Args.Any == nil && shape.Chosen(v.State.CloudCredentialArgs).Name != "" {
		return
	}
	values, view := v.Args.Any.values(), v.Live.Clone()
	maps.Copy(values, view.Map(driver+credentialSuffix))
	delete(values, "type") // Norman's name for the block
	view.Delete(driver + credentialSuffix)
	view.Set(map[string]any{"driver": driver, "values": values}, anyCredentialKey)
	v.SetLive(view)
}
