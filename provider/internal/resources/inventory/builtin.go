package inventory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// metadataOf finds labels, annotations and owners on a Kubernetes object and on a Norman one.
func metadataOf(object rancher.Object) rancher.Object {
	if metadata := object.Map("metadata"); metadata != nil {
		return metadata
	}
	return object
}

func nameOf(object rancher.Object) string {
	return cmp.Or(metadataOf(object).String("name"), object.String("id"))
}

func is(flag string) test { return func(o rancher.Object) bool { return o.Bool(flag) } }
func not(other test) test { return func(o rancher.Object) bool { return !other(o) } }
func has(path ...string) test {
	return func(o rancher.Object) bool { return o.Get(path...) != nil && o.Get(path...) != "" }
}

func anyOf(tests ...test) test {
	return func(o rancher.Object) bool { return slices.ContainsFunc(tests, func(t test) bool { return t(o) }) }
}

func named(names ...string) test {
	return func(o rancher.Object) bool { return slices.Contains(names, nameOf(o)) }
}

func prefixed(prefixes ...string) test {
	return func(o rancher.Object) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(nameOf(o), prefix) })
	}
}

func ofType(types ...string) test {
	return func(o rancher.Object) bool { return slices.Contains(types, o.String("type")) }
}

func labelled(keys ...string) test  { return marked("labels", keys) }
func annotated(keys ...string) test { return marked("annotations", keys) }

func marked(field string, keys []string) test {
	return func(o rancher.Object) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return metadataOf(o).Get(field, key) != nil })
	}
}

var (
	// isGenerated tells what a controller, Fleet or a chart looks after.
	isGenerated = anyOf(annotated("objectset.rio.cattle.io/id", "meta.helm.sh/release-name"), hasOwner)

	isFirstAdmin = labelled("authz.management.cattle.io/bootstrapping")

	// isShippedDriver goes by the ID, since Rancher ships with drivers that it does not call built in.
	isShippedDriver = func(driver rancher.Object) bool { return !prefixed("nd-", "kd-")(rancher.Object{"id": driver["id"]}) }

	// isAutomaticMember tells the bindings for an object's creator, and those that a global role brings.
	isAutomaticMember = anyOf(isGenerated, prefixed("creator-", "default-admin-"), labelled("authz.management.cattle.io/grb-owner"))

	isSystemNamespace = anyOf(
		isGenerated, annotated("management.cattle.io/system-namespace"),
		prefixed("kube-", "cattle-", "fleet-", "cluster-fleet-", "rancher-"), named("local", "calico-system", "tigera-operator"),
	)

	isSystemApp = anyOf(
		named("rancher", "rancher-webhook", "rancher-provisioning-capi", "rancher-turtles", "system-upgrade-controller", "fleet"),
		func(app rancher.Object) bool { return strings.HasSuffix(nameOf(app), "-crd") }, // comes with its chart
	)

	// isOwnSetting tells the settings that Rancher writes by itself.
	isOwnSetting = anyOf(prefixed("internal-", "ui-k8s-"), named(
		"cacerts", "eks-refresh", "eula-agreed", "first-login", "install-uuid", "kev2-operators", "server-version",
		"k3s-default-version", "rke2-default-version",
	))
)

// hasOwner does not count the user or role that a binding is tied to for its removal.
func hasOwner(object rancher.Object) bool {
	return slices.ContainsFunc(metadataOf(object).List("ownerReferences"), func(owner rancher.Object) bool {
		return owner.String("kind") != "User" && owner.String("kind") != "GlobalRole"
	})
}

func mirrorsClusterV2(cluster rancher.Object) bool {
	return cluster.String("annotations", "provisioning.cattle.io/administrated") == "true"
}

func isLocalClusterGroup(group rancher.Object) bool {
	return nameOf(group) == "default" && group.String("metadata", "namespace") == "fleet-local"
}

func isUnchosenSetting(setting rancher.Object) bool {
	return !setting.Bool("customized") || setting.String("source") == "env" || isOwnSetting(setting)
}

func isUnchosenFeature(feature rancher.Object) bool {
	return feature.Get("status", "lockedValue") != nil || feature.Bool("spec", "value") == feature.Bool("status", "default")
}
