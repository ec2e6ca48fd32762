package hosted

import "github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"

// Controls decide what a cloud does.
type Controls struct{ Sandbox *core.Server }
