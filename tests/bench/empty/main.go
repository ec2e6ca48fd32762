// Command empty is a pulumi-go-provider plugin with nothing in it: the yardstick for a plugin's start.
package main

import (
	"context"
	"log"

	p "github.com/pulumi/pulumi-go-provider"
)

func main() {
	if err := p.RunProvider(context.Background(), "empty", "1.0.0", p.Provider{}); err != nil {
		log.Fatal(err)
	}
}
