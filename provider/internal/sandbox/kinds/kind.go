// Package kinds names Kubernetes resource types, and the places of their objects.
package kinds

import (
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

type object = tree.Object

// Kind is a Kubernetes resource type.
type Kind struct {
	Group, Version, Name, Plural string
	Traits
}

// Traits say how a kind is served.
type Traits int

// The traits.
const (
	Namespaced Traits = 1 << iota
	HasStatus         // Status is a subresource: a write to the object leaves it alone.
	Everywhere        // Served by every cluster, not by the local one alone.
)

// Is reports whether any of those traits is there.
func (t Traits) Is(want Traits) bool { return t&want != 0 }

// New returns a kind, with the plural that Kubernetes would guess.
func New(apiVersion, name string, t Traits) *Kind {
	k := &Kind{Version: apiVersion, Name: name, Traits: t}
	if group, version, grouped := strings.Cut(apiVersion, "/"); grouped {
		k.Group, k.Version = group, version
	}
	switch lower := strings.ToLower(name); {
	case strings.HasSuffix(lower, "s"):
		k.Plural = lower + "es"
	case strings.HasSuffix(lower, "y"):
		k.Plural = strings.TrimSuffix(lower, "y") + "ies"
	default:
		k.Plural = lower + "s"
	}
	return k
}

// APIVersion returns the group and version, such as "apps/v1".
func (k *Kind) APIVersion() string { return strings.TrimPrefix(k.Group+"/"+k.Version, "/") }

// Resource returns the plural and group, such as "deployments.apps".
func (k *Kind) Resource() string { return strings.TrimSuffix(k.Plural+"."+k.Group, ".") }

// Custom tells a custom resource from one that is built into Kubernetes.
func (k *Kind) Custom() bool {
	return strings.Contains(k.Group, ".") && !strings.HasSuffix(k.Group, ".k8s.io")
}
