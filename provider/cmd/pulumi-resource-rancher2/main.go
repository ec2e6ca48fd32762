// Command pulumi-resource-rancher2 is the plugin that Pulumi starts.
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/pulumi/pulumi-rancher2/provider"
)

func main() {
	if err := provider.Serve(context.Background()); err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
		os.Exit(1)
	}
}
