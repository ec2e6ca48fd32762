package engine

import (
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"github.com/stretchr/testify/assert"

	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

func TestAChangeTouchesThePathsAtUnderAndAboveIt(t *testing.T) {
	changes := treeOf([]shape.Change{
		{Path: property.Path{}.AppendKey("pools").AppendIndex(1).AppendKey("quantity")},
		{Path: property.Path{}.AppendKey("etcd")},
	})

	for path, want := range map[string]bool{
		"pools": true, "pools[1]": true, "pools[1].quantity": true, "pools[*].quantity": true, "etcd.s3.bucket": true,
		"pools[0]": false, "pools[1].name": false, "pools[*].name": false, "name": false,
	} {
		assert.Equal(t, want, changes.touches([]string{path}), path)
		assert.False(t, treeOf(nil).touches([]string{path}), path)
	}
}
