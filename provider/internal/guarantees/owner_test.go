package guarantees

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/cases"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

// twin is a second resource, in a stack and a provider of its own.
func (l *life) twin(settings Props) *providertest.Resource {
	return l.With(settings).Resource(l.subject.Kind, "twin")
}

// copyOfState is the subject as another checkout of its stack has it.
func (l *life) copyOfState() *providertest.Resource {
	return l.With(nil).Adopt(l.subject.Kind, l.subject.ID, l.subject.Inputs, l.subject.Outputs)
}

// program is the subject's inputs, with the name that was generated for it.
func (l *life) program() Props {
	return providertest.PropsOf(l.subject.Inputs.Delete(shape.DefaultsKey))
}

func (l *life) requireIntact(r *providertest.Resource, program Props) {
	l.Sandbox.Settle()
	require.NotEmpty(l.T, r.MustRefresh().ID, "the object is gone")
	r.MustBeClean(program)
}

func TestAnObjectThatWasTakenOverOutlivesItsOldResource(t *testing.T) {
	taken := tally.AtLeast(t, 70, "takeovers")
	forEachCase(t, func(t *testing.T, c cases.Case) {
		live(t, c, func(l *life) {
			l.mustRun(creating)
			program, old, heir := l.program(), l.copyOfState(), l.twin(Props{"adoptExisting": true})
			heir.Timeout = shortTimeout
			if catalog.Resource(c.Kind).Signature().NoImport != "" || heir.Up(program) != nil || heir.ID != old.ID {
				return // it has no name to be found by
			}
			taken.Add(1)

			require.NoError(l.T, old.MustRefresh().Destroy(), "in a later run")

			l.requireIntact(heir, program)
			require.NotContains(l.T, heir.Outputs.Delete("__identity").GoString(), "pulumi.com/owner", "the mark shows in outputs")
			last := *heir
			require.NoError(l.T, heir.Destroy())
			require.Equal(l.T, c.Stays, last.MustRefresh().ID != "", "whether the object is there after its owner's destroy")
		})
	})
}

// makeAgain deletes the subject's object behind its back, and has another resource make one. It is nil unless
// that has the same ID.
func (l *life) makeAgain() (other *providertest.Resource) {
	require.NoError(l.T, l.copyOfState().Destroy())
	l.Sandbox.Settle()
	time.Sleep(time.Second)
	if other = l.twin(nil).MustUp(l.program()); other.ID != l.subject.ID {
		return nil
	}
	l.Sandbox.Settle()
	l.Sandbox.ResetRequests()
	return other
}

func TestAnObjectThatWasMadeAgainIsLeftAlone(t *testing.T) {
	remade := tally.AtLeast(t, 30, "objects made again")
	forEachCase(t, func(t *testing.T, c cases.Case) {
		if c.Stays || catalog.Resource(c.Kind).Signature().NoImport != "" {
			return
		}
		live(t, c, func(l *life) {
			l.mustRun(creating)
			program, other := l.program(), l.makeAgain()
			if other == nil {
				return
			}
			remade.Add(1)
			const says = "another has been made under its name"

			if !c.Replaces {
				require.ErrorContains(l.T, l.subject.Up(l.second), says)
			}
			require.NotEmpty(l.T, l.subject.MustRefresh().ID)
			require.Contains(l.T, l.Log.Warnings(), "RANCHER_REIDENTIFY")
			l.Log.Reset()
			require.NoError(l.T, l.subject.Destroy())

			require.Contains(l.T, l.Log.Warnings(), says)
			// The token of the old resource's kubeconfig is still its own. Here it has gone with the first object.
			require.Empty(l.T, slices.DeleteFunc(l.Changes(), func(r sandbox.Request) bool {
				return strings.HasPrefix(r.Path, "/v3/tokens/") && r.Status == http.StatusNotFound
			}))
			l.requireIntact(other, program)
		})
	})
}

func (l *life) editInstallation(patch string) {
	for _, stored := range l.Sandbox.Stored() {
		if stored.Name == "install-uuid" {
			l.Sandbox.Edit(stored, patch)
		}
	}
	l.Configure(nil)
}

func TestAnotherRancherIsLeftAloneAndDropsNothing(t *testing.T) {
	forEachCase(t, func(t *testing.T, c cases.Case) {
		live(t, c, func(l *life) {
			l.mustRun(creating)
			l.editInstallation(`{"value": "another"}`)
			l.Sandbox.ResetRequests()
			const says = "is another Rancher"

			if !c.Replaces {
				require.ErrorContains(l.T, l.subject.Up(l.second), says)
			}
			require.ErrorContains(l.T, l.subject.Refresh(), says)
			require.ErrorContains(l.T, l.subject.Destroy(), says)

			require.NotEmpty(l.T, l.subject.ID)
			require.Empty(l.T, l.Changes())
		})
	})
}

func TestAStackGoesOnAfterARestoreAndOneRefresh(t *testing.T) {
	stopped := tally.AtLeast(t, 70, "stopped resources")
	forEachCase(t, func(t *testing.T, c cases.Case) {
		live(t, c, func(l *life) {
			l.mustRun(creating)
			l.restoreFromBackup()
			// What cannot be imported has a random name, which no other object takes.
			if err := l.subject.Refresh(); err != nil && catalog.Resource(c.Kind).Signature().NoImport == "" {
				stopped.Add(1)
				require.ErrorContains(l.T, err, "restored from a backup")
				require.ErrorContains(l.T, l.subject.Destroy(), "RANCHER_REIDENTIFY=true pulumi refresh")
			}

			l.Configure(Props{"reidentify": true})
			l.subject.MustRefresh()
			l.Configure(Props{"reidentify": false})

			l.requireIntact(l.subject, l.first)
			l.mustRun(updating)
			last := *l.subject
			l.mustRun(deleting)
			require.Equal(l.T, c.Stays, last.MustRefresh().ID != "")
		})
	})
}

// restoreFromBackup gives new UIDs to the life's objects and to the setting install-uuid, as rancher-backup does
// on a new cluster (backup-restore-operator, pkg/controllers/restore/controller.go).
func (l *life) restoreFromBackup() {
	for _, stored := range l.Sandbox.Stored() {
		object := rancher.Object(stored.Object)
		if stored.Revision <= l.born && stored.Name != "install-uuid" {
			continue
		}
		l.Sandbox.Edit(stored, `{"metadata": {"uid": "restored-`+object.UID()+`"}}`)
		for _, dependent := range l.Sandbox.Stored() {
			owners := rancher.Object(dependent.Object).Clone().List("metadata", "ownerReferences")
			if owner := rancher.Find(owners, object.UID(), "uid"); owner != nil {
				owner["uid"] = "restored-" + object.UID()
				l.Sandbox.Edit(dependent, `{"metadata": {"ownerReferences": `+string(must(json.Marshal(owners)))+`}}`)
			}
		}
	}
	l.Configure(nil)
}

func TestA403AfterALostDeleteIsNoEvidence(t *testing.T) {
	kept := tally.AtLeast(t, 60, "refused deletes")
	forEachCase(t, func(t *testing.T, c cases.Case) {
		live(t, c, func(l *life) {
			l.mustRun(creating)
			before := *l.subject
			l.subject.Timeout = shortTimeout
			l.Sandbox.Inject(sandbox.Fault{Method: http.MethodDelete, Status: http.StatusServiceUnavailable})
			l.Sandbox.Inject(sandbox.Fault{Method: http.MethodDelete, Status: http.StatusForbidden, Times: -1})

			if _, err := l.run(deleting); err != nil {
				kept.Add(1)
			} else if !c.Stays {
				require.Empty(l.T, before.MustRefresh().ID, "the delete succeeded, and the object is there")
			}
		})
	})
}
