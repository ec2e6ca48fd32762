package auth

import "github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"

// Controls decide what a directory does.
type Controls struct{ Sandbox *core.Server }
