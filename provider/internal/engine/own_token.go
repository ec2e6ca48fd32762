package engine

import (
	"encoding/base64"
	"slices"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// shortestKey is the least that cannot be in an input by chance. Rancher's keys have 54 characters.
const shortestKey = 16

const ownTokenAdvice = "holds the provider's own token, as the kubeConfig of a cluster lookup does. Whoever reads the object could act as " +
	"the provider, and it would stop working with that token. Give it a token of its own, from a Kubeconfig or Token resource"

// refuseOwnToken keeps the token that the provider acts with out of every write, each of which follows a check.
// One that is stored already gets a warning, so that the stack can still be brought up.
func (c *Review) refuseOwnToken(tree *shape.Field) {
	if c.Session.writer == nil {
		return
	}
	token := c.Session.writer.HeldToken()
	key := token[strings.LastIndex(token, ":")+1:]
	if len(key) < shortestKey {
		return
	}
	spellings := append(inBase64(key), key)
	tree.Visit(c.Inputs, func(f *shape.Field, at property.Path, value property.Value) {
		if len(f.Fields) > 0 || f.Kind == shape.List || !mentions(value, spellings) {
			return
		}
		if old, _ := at.Get(property.New(c.OldInputs)); mentions(old, spellings) && !c.Changed(shape.PathText(at)) {
			c.Note(shape.PathText(at), ownTokenAdvice)
		} else {
			c.Fail(shape.PathText(at), ownTokenAdvice)
		}
	})
}

// inBase64 gives what the encoding of any text with the key in it holds, for each of the key's three alignments.
func inBase64(key string) (spellings []string) {
	for skip := range 3 {
		whole := key[skip:][:(len(key)-skip)/3*3]
		spellings = append(spellings, base64.StdEncoding.EncodeToString([]byte(whole)))
	}
	return spellings
}

func mentions(value property.Value, spellings []string) bool {
	switch {
	case value.IsString():
		unwrapped := strings.ReplaceAll(strings.ReplaceAll(value.AsString(), "\r", ""), "\n", "")
		return slices.ContainsFunc(spellings, func(spelling string) bool { return strings.Contains(unwrapped, spelling) })
	case value.IsArray():
		return slices.ContainsFunc(value.AsArray().AsSlice(), func(element property.Value) bool { return mentions(element, spellings) })
	case value.IsMap():
		for _, entry := range value.AsMap().All {
			if mentions(entry, spellings) {
				return true
			}
		}
	}
	return false
}
