// Package rancher2 holds the Pulumi schema that `make generate` writes, for the plugin to serve.
package rancher2

import _ "embed"

// Schema is the content of schema.json.
//
//go:embed schema.json
var Schema string
