package machines

import (
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/fields"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// schema serves /v3/schemas/<id>. A driver's schemas exist while it is active.
func schema(c *core.Call, _ []string) (core.Answer, error) {
	id := c.Path[len(c.Path)-1]
	if driver, dynamic := driverOf(id); dynamic {
		if id = strings.ToLower(id); !driverActive(c.Server, driver) {
			id = ""
		}
	}
	if fields.Of(id) == nil {
		return core.Answer{}, core.Refuse(404, "NotFound", "failed to find %s", c.Path[len(c.Path)-1])
	}
	described := object{}
	for _, f := range fields.Of(id) {
		typ := strings.NewReplacer("bool", "boolean", "[]string", "array[string]", "{}string", "map[string]").Replace(f.Type)
		if f.WriteOnly {
			typ = "password"
		}
		field := object{"type": typ, "create": !f.ReadOnly, "update": !f.ReadOnly && !f.Fixed, "required": f.Required}
		tree.Set(field, "default", f.Default)
		described[f.Name] = field
	}
	return core.OK(object{"id": id, "type": "schema", "baseType": "schema", "resourceFields": described})
}

// driverOf returns the driver behind a schema such as amazonec2config or s3CredentialConfig.
func driverOf(schema string) (string, bool) {
	if driver, found := strings.CutSuffix(strings.ToLower(schema), "credentialconfig"); found {
		return driver, true
	}
	return strings.CutSuffix(schema, "config")
}
