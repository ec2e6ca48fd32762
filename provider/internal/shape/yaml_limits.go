package shape

import (
	"math"

	"go.yaml.in/yaml/v3"
)

// nodeCost is what a node adds to a document's size besides its text.
const nodeCost = 4

// yamlLimits measures documents as they would be with their aliases written out, and visits each node once.
type yamlLimits struct {
	size, maxSize int
	anchors       map[*yaml.Node]extent
}

// An extent is what an alias of a node adds to a document.
type extent struct{ size, depth int }

// endless is the extent of a node until it is measured, and so of one that holds itself.
var endless = extent{depth: math.MaxInt32 / 2}

func (l *yamlLimits) check(root *yaml.Node) error {
	l.anchors = map[*yaml.Node]extent{} // the library lets an alias refer to an earlier document, and Kubernetes does not
	_, err := l.measure(root, 0)
	return err
}

// measure returns the depth of the deepest value in a node.
func (l *yamlLimits) measure(node *yaml.Node, depth int) (deepest int, err error) {
	own, anchored := extent{size: nodeCost + len(node.Value)}, true
	if node.Alias != nil {
		own, anchored = l.anchors[node.Alias]
	}
	before := l.size
	l.size, deepest = before+own.size, depth+own.depth
	switch {
	case !anchored:
		return 0, faultAt(node, noAnchor)
	case deepest > MaxYAMLDepth:
		return 0, faultAt(node, "nested more than %d levels deep", MaxYAMLDepth)
	case l.size > l.maxSize:
		return 0, faultAt(node, "aliases expand the document to more than %d bytes", l.maxSize)
	case node.Anchor != "":
		l.anchors[node] = endless
	}
	for i, child := range node.Content {
		below, err := l.measure(child, depth+stepsTo(node, i))
		if err != nil {
			return 0, err
		}
		deepest = max(deepest, below)
	}
	if node.Anchor != "" {
		l.anchors[node] = extent{l.size - before, deepest - depth}
	}
	return deepest, nil
}

// stepsTo is how much deeper a child lies than its parent. The mappings that `<<` names lie where the parent does.
func stepsTo(parent *yaml.Node, i int) int {
	switch {
	case parent.Kind != yaml.MappingNode || !isMerge(parent.Content[i-i%2]):
		return 1
	case parent.Content[i].Kind == yaml.SequenceNode:
		return -1
	}
	return 0
}

func isMerge(key *yaml.Node) bool { return key.Tag == "!!merge" && key.Value == "<<" }
