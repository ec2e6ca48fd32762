package hosted

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// An edit is a change to the block of a cluster that exists. Rancher stores any edit and reports success, even one
// that its operator ignores. So each is held against the cloud's own values, which a failed write has not reached.
type edit struct {
	*clusterCheck
	cloud    cloud
	old, new part
	// ask reads the cluster, once, and only when a rule needs it.
	ask func() (rancher.Object, error)
}

const (
	replaceCluster = "Put it back, or get the change with a new cluster: pulumi up --replace"
	replacePool    = "Put it back, or get the change by giving the pool a new name, which replaces its nodes"
)

func validateEdit(ctx context.Context, check *clusterCheck, c cloud) {
	e := &edit{
		clusterCheck: check, cloud: c, old: part{check.OldInputs.Get(c.property)}, new: part{check.Inputs.Get(c.property)},
		ask: sync.OnceValues(func() (rancher.Object, error) { return findCluster(ctx, check.Session.Client, check.OldArgs.Name) }),
	}
	if e.replaces() || !e.new.IsMap() {
		return
	}
	for _, path := range c.fixed {
		e.keep(path)
	}
	for i, pool := range e.new.at(c.pools).items() {
		if name := pool.at("name"); name.IsString() {
			e.keepPool(fmt.Sprintf("%s[%d].", c.pools, i), name.AsString())
		}
	}
	if c.checkEdit != nil {
		c.checkEdit(e)
	}
}

func (e *edit) running() running {
	if live, err := e.ask(); err == nil {
		return e.cloud.runningIn(live)
	}
	return e.cloud.assumed(e.old)
}

// replaces reports whether the edit replaces the cluster, and applies the disruptionPolicy if it does.
func (e *edit) replaces() bool {
	path := ""
	if e.new.IsNull() {
		path = e.cloud.property
	}
	changes := e.Changes()
	if slices.ContainsFunc(changes, func(c shape.Change) bool { return c.Replace && c.Edit == shape.Added }) {
		// To declare what the cluster has already is no change.
		tree := shape.Of[ClusterArgs]()
		live, _ := e.ask() // without it every addition counts
		changes = tree.Diff(e.OldInputs, e.Inputs, tree.Decode(live))
	}
	for _, change := range changes {
		at := shape.PathText(change.Path)
		if change.Replace && change.Edit != shape.Removed && strings.HasPrefix(at, e.cloud.property) && (path == "" || !e.Known(path)) {
			path = at
		}
	}
	was := e.old
	if path != "" && was.IsNull() {
		was = e.running().spec
	}
	if path != "" && !was.IsNull() && !was.at("imported").isOn() {
		effect := fmt.Sprintf("replace the cluster %q, and delete it in its cloud with all its nodes and data", e.OldArgs.Name)
		e.Disrupt(engine.Disruption{Kind: engine.Removes, Path: path, Effect: effect, Uncertain: !e.Known(path)})
	}
	return path != "" && e.Known(path)
}

// changed returns the new value of a property of the block, and whether that is known and differs from the old.
func (e *edit) changed(path string) (part, bool) {
	return e.new.at(path), differs(e.old.at(path), e.new.at(path))
}

func differs(old, next part) bool {
	return !next.HasComputed() && (old.text() != next.text() || old.IsNull() && !next.IsNull())
}

// refuse fails an edit of a cluster that is known to exist, and warns where that could not be checked.
func (e *edit) refuse(path, format string, args ...any) {
	switch r := e.running(); {
	case r.isAssumed:
		e.Warn(e.cloud.property+"."+path, format, args...)
	case r.exists():
		e.Fail(e.cloud.property+"."+path, format, args...)
	}
}

// keep refuses a new value for a property of the cluster.
func (e *edit) keep(path string) {
	old := e.old.at(path)
	field, _ := locate(e.cloud.field(), path)
	if next, changed := e.changed(path); changed && (!field.WriteOnly || !old.IsNull()) {
		e.hold(path, field, old, next, e.running().actual(path), slices.Contains(e.cloud.unread, path), replaceCluster)
	}
}

func (e *edit) keepPool(prefix, name string) {
	old, next := e.old.at(e.cloud.pools).named(name), e.new.at(e.cloud.pools).named(name)
	candidates := e.cloud.fixedInPool
	if e.cloud.wire == eksWire {
		candidates = slices.Concat(candidates, []string{"version"}, templateProperties)
	}
	for _, path := range candidates {
		if !differs(old.at(path), next.at(path)) {
			continue
		}
		r := e.running()
		if actual := r.actualPool(name); !actual.IsNull() && slices.Contains(r.fixedIn(name), path) {
			field, _ := locate(e.cloud.poolField(), path)
			e.hold(prefix+path, field, old.at(path), next.at(path), actual.at(path), slices.Contains(e.cloud.unreadInPool, path), replacePool)
		}
	}
}

// hold judges a change to what the operator ignores. For a property that Rancher cannot read back, the old input stands in.
func (e *edit) hold(path string, field *shape.Field, old, next, actual part, isUnread bool, advice string) {
	const ignored = "Rancher does not carry a change of this to the cloud"
	if (isUnread || field.WriteOnly) && actual.text() == "" {
		actual = old
	}
	current := fmt.Sprintf(", where it is %q", actual.text())
	if field.Secret || old.HasSecrets() || next.HasSecrets() {
		current = ""
	} else if actual.text() == "" {
		current = ", where it is off or unset"
	}
	switch {
	case isSpelling(actual.text(), next.text()), field.Format == "pem" && slices.Equal(strings.Fields(actual.text()), strings.Fields(next.text())):
	case next.IsNull():
		if e.running().exists() && actual.text() != field.DefaultText() {
			e.Warn(e.cloud.property+"."+path, "stays as it is: %s%s", ignored, current)
		}
	case isUnread && actual.IsNull():
		e.Warn(e.cloud.property+"."+path, "%s, and cannot tell what it is there", ignored)
	default:
		e.refuse(path, "%s%s. %s", ignored, current, advice)
	}
}

// keepVersion refuses a minor version below the cloud's own.
func (e *edit) keepVersion() {
	head := func(version string) string {
		parts := strings.Split(version, ".")
		return strings.Join(parts[:min(2, len(parts))], ".")
	}
	if next, changed := e.changed("kubernetesVersion"); changed && !next.IsNull() {
		if actual := e.running().actual("kubernetesVersion").text(); compareVersions(head(next.text()), head(actual)) < 0 {
			e.refuse("kubernetesVersion", "the cluster runs %s, and cannot be downgraded. Give that version or a later one", actual)
		}
	}
}
