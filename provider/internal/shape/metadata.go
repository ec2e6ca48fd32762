package shape

import (
	"slices"
	"strings"
)

// otherManagedKeys are outside Rancher's domains. It writes the last on machine configs.
var otherManagedKeys = []string{
	"kubernetes.io/metadata.name", "deployment.kubernetes.io/revision", "ownerBindingsCreated",
	"migration-ad-guid-migration-status", "migration-statusLastUpdated", // on the Active Directory provider
}

// IsManaged reports whether Rancher or Kubernetes writes labels or annotations with this key.
func IsManaged(key string) bool {
	domain, _, hasDomain := strings.Cut(key, "/")
	inDomain := func(parent string) bool { return hasDomain && strings.HasSuffix("."+domain, "."+parent) }
	return inDomain("cattle.io") || inDomain("rancher.io") || slices.Contains(otherManagedKeys, key)
}

// copiesObject reports whether an annotation holds a copy of its object, secret data included.
func copiesObject(key string) bool {
	return key == "kubectl.kubernetes.io/last-applied-configuration" || key == "objectset.rio.cattle.io/applied"
}
