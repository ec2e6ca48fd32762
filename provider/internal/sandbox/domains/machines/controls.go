package machines

import "github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"

// Controls decide what becomes of drivers.
type Controls struct{ Sandbox *core.Server }
