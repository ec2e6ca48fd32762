// Command rancher2-schema rewrites schema.json from the provider's structs and their doc comments.
// Run it at the root of the repository.
package main

import (
	"log"
	"os"

	"github.com/pulumi/pulumi-rancher2/provider"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources"
	"github.com/pulumi/pulumi-rancher2/provider/internal/schema"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

func main() {
	text, err := schema.Generate(".", provider.Version, shape.Of[provider.Config](), resources.Catalog())
	if err == nil {
		err = os.WriteFile("schema.json", text, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}
