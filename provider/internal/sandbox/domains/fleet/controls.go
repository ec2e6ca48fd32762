package fleet

import "github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"

// Controls decide what Fleet does.
type Controls struct{ Sandbox *core.Server }
