// Package manifests declares Kubernetes objects of any kind.
package manifests

import "github.com/pulumi/pulumi-rancher2/provider/internal/engine"

// All lists the package's resources.
var All = []engine.Entry{&Manifest, &ManifestPatch}
