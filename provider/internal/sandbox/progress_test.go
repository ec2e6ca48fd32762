package sandbox

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

// progressFields are what a wait reads. Controllers write them in their own time and order, so this file compares
// them as sets of facts.
var progressFields = anyOf(`^[^/]+/((status/)?conditions|state|transitioning|transitioningMessage|metadata/(state|finalizers))$`)

// progress lists an object's state, conditions and finalizers, without their times.
func progress(o object) (facts []string) {
	if o["state"] != nil {
		facts = append(facts, fmt.Sprintf("state %s, transitioning %s: %s", o["state"], o["transitioning"], o["transitioningMessage"]))
	}
	if state := tree.Get(o, "metadata.state"); state != nil {
		facts = append(facts, "state "+tree.ToJSON(state))
	}
	for _, path := range []string{"conditions", "status.conditions", "status.localConditions", "status.remoteConditions"} {
		for _, c := range tree.Children(o, path) {
			facts = append(facts, fmt.Sprintf("%s %s=%s (%s: %s) error=%v transitioning=%v",
				path, c["type"], c["status"], tree.Str(c, "reason"), tree.Str(c, "message"), c["error"], c["transitioning"]))
		}
	}
	for _, name := range tree.Texts(o, "metadata.finalizers") {
		facts = append(facts, "finalizer "+name)
	}
	return facts
}

func uidOf(o object) string { return cmp.Or(tree.Str(o, "uuid"), tree.Str(o, "metadata.uid")) }

// sighting is one object in a recorded answer. Ours is nil for a poll of a removal, which is not sent.
type sighting struct {
	exchange
	theirs, ours object
}

func (r *replay) note(e exchange, theirs, ours object) {
	if uidOf(theirs) != "" {
		r.sightings = append(r.sightings, sighting{e, theirs, ours})
	}
}

// noteAnswer pairs the objects of two answers. Whether two lists have the same members is for [replay.compare] to say.
func (r *replay) noteAnswer(e exchange, got answer) {
	theirs, ours := tree.FromJSON(r.translate(tree.ToJSON(e.Response))), tree.FromJSON(got.text)
	if theirs["type"] != "collection" {
		r.note(e, theirs, ours)
		return
	}
	name := func(o object) string { return cmp.Or(tree.Str(o, "name"), tree.Str(o, "id")) }
	for _, their := range tree.Children(theirs, "data") {
		for _, our := range tree.Children(ours, "data") {
			if name(our) == name(their) {
				r.note(e, their, our)
			}
		}
	}
}

// compareProgress wants the same facts on both sides in the answer to each write, and in the last read of each object,
// by when Rancher had settled. An earlier read, or a poll of a removal, caught a moment that timing decides: each
// of its facts must be one that the sandbox's object had at some revision.
func (r *replay) compareProgress(exact, passing *tally.Tally) {
	ourUIDs, last := map[string]string{}, map[string]int{}
	for i, s := range r.sightings {
		if s.ours != nil {
			ourUIDs[uidOf(s.theirs)], last[uidOf(s.theirs)] = uidOf(s.ours), i
		}
	}
	for i, s := range r.sightings {
		want, got := progress(s.theirs), progress(s.ours)
		if stuckInTheLab(s.theirs) {
			want, got = finalizers(want), finalizers(got)
		}
		switch where := fmt.Sprintf("%s %s: %s", s.Method, s.Path, s.theirs["id"]); {
		case len(want)+len(got) == 0:
		case s.Method != "GET" || i == last[uidOf(s.theirs)]:
			exact.Add(1)
			assert.Empty(r.t, without(want, got), "%s lacks what was recorded", where)
			assert.Empty(r.t, without(got, want), "%s has what was not recorded", where)
		default:
			passing.Add(1)
			assert.Empty(r.t, without(want, r.everShown(ourUIDs[uidOf(s.theirs)], s.theirs)), "%s never had what was recorded", where)
		}
	}
}

// everShown gathers the facts of each revision of an object, through the API that showed the recorded one.
func (r *replay) everShown(uid string, recorded object) (facts []string) {
	normanType, s := "", r.clusterControls.Sandbox
	if recorded["uuid"] != nil {
		normanType = tree.Str(recorded, "type")
	}
	s.Locked(func() {
		for _, view := range s.History(uid, normanType) {
			facts = append(facts, progress(view)...)
		}
	})
	return facts
}

// stuckInTheLab picks a ClusterV2 whose MachineDeployments the recorded server refused, for want of the Cluster API
// webhook that fills in their selector. Its conditions and state tell of that server, not of Rancher.
func stuckInTheLab(o object) bool {
	return strings.Contains(tree.Str(tree.Condition(o, "RKECluster"), "message"), "spec.selector: Required value")
}

func finalizers(facts []string) []string {
	return slices.DeleteFunc(facts, func(fact string) bool { return !strings.HasPrefix(fact, "finalizer ") })
}

func without(facts, others []string) []string {
	return slices.DeleteFunc(slices.Clone(facts), func(fact string) bool { return slices.Contains(others, fact) })
}
