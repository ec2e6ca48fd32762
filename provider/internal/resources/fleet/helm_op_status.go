package fleet

import (
	"context"
	"reflect"
	"strings"

	"github.com/blang/semver"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// helmOp follows a HelmOp, which reports no generation. Its one bundle is a copy of its spec.
type helmOp struct{}

func (helmOp) noun() string        { return "HelmOp" }
func (helmOp) bundleLabel() string { return "fleet.cattle.io/fleet-helm-name" }

func (helmOp) isRead(_ context.Context, _ rancher.Reader, op rancher.Object) (await.Status, error) {
	if op.Condition("Accepted").String("status") != "True" {
		return await.Pending("waiting for Fleet to accept the HelmOp"), nil
	}
	return await.Done, nil
}

func (helmOp) isCurrent(op, bundle rancher.Object) bool {
	spec, made := op.Map("spec").Clone(), bundle.Map("spec")
	// A bundle has the version that a range resolves to.
	if wanted, err := exactVersion(spec); err == nil {
		if version, err := exactVersion(made); err != nil || !version.EQ(wanted) {
			return false
		}
	}
	spec.Delete("helm", "version")
	for _, own := range []string{"labels", "pollingInterval", "helmSecretName", "insecureSkipTLSVerify"} {
		spec.Delete(own)
	}
	// Fleet adds to the rest, but not to the values, so a key that was dropped there shows.
	return holds(map[string]any(made), map[string]any(spec)) && holds(spec.Get("helm", "values"), made.Get("helm", "values"))
}

func exactVersion(spec rancher.Object) (semver.Version, error) {
	return semver.Parse(strings.TrimPrefix(spec.String("helm", "version"), "v"))
}

// holds reports whether whole has all of part. Fleet's types leave zero values out.
func holds(whole, part any) bool {
	switch part := part.(type) {
	case map[string]any:
		fields, _ := whole.(map[string]any)
		for key, value := range part {
			if !holds(fields[key], value) {
				return false
			}
		}
		return true
	case []any:
		items, _ := whole.([]any)
		for i, item := range part {
			if len(items) != len(part) || !holds(items[i], item) {
				return false
			}
		}
		return true
	}
	return whole == part || whole == nil && reflect.ValueOf(part).IsZero()
}
