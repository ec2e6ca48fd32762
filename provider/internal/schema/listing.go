package schema

import "github.com/pulumi/pulumi-rancher2/provider/internal/engine"

func (b *builder) addListing(listing *engine.Listing) {
	name := listing.Of.Named()
	token := string(engine.Token(name))
	resource := b.spec.Resources[token]
	resource.ListInputs = new(b.object(scope{name, true}, listing.Query()))
	b.spec.Resources[token] = resource
}
