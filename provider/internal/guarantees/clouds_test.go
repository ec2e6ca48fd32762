package guarantees

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/cases"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

// forEachInACloud runs a story on each case whose resource, once created, is in one of the sandbox's clouds.
func forEachInACloud(t *testing.T, story func(*life)) {
	ran := tally.AtLeast(t, 8, "cases in a cloud")
	forEachCase(t, func(t *testing.T, c cases.Case) {
		live(t, c, func(l *life) {
			if l.mustRun(creating); l.Sandbox.InCloud(l.subject.ID).Spec != nil {
				ran.Add(1)
				story(l)
			}
		})
	})
}

func TestASyncFromTheCloudIsNoDriftAndADeleteOutlastsTheOperator(t *testing.T) {
	erased := tally.AtLeast(t, 4, "syncs that changed a block")
	forEachInACloud(t, func(l *life) {
		erased.Add(l.Sandbox.SyncFromClouds())
		l.subject.MustRefresh().MustBeClean(l.first)
		l.mustRun(updating)
		l.Sandbox.SyncFromClouds()
		l.subject.MustRefresh().MustBeClean(l.second)

		id := l.subject.ID
		l.Sandbox.HoldFinalizer("cattle-global-data:" + id)
		l.subject.Timeout = shortTimeout
		_, err := l.run(deleting)
		remains := slices.ContainsFunc(l.Sandbox.Objects(), func(line string) bool { return strings.Contains(line, "cattle-global-data/"+id) })
		assert.Equal(l.T, remains, err != nil, "whether the delete is unfinished: %v", err)
	})
}

var minorVersion = regexp.MustCompile(`^(v?1\.)\d\d`)

// otherValues returns what a program might put in place of a value.
func otherValues(v property.Value) []property.Value {
	switch {
	case v.IsBool():
		return []property.Value{property.New(!v.AsBool())}
	case v.IsNumber():
		return []property.Value{property.New(v.AsNumber() + 2), property.New(v.AsNumber() - 1)}
	case v.IsString() && minorVersion.MatchString(v.AsString()):
		return []property.Value{
			property.New(minorVersion.ReplaceAllString(v.AsString(), "${1}32")), property.New(minorVersion.ReplaceAllString(v.AsString(), "${1}35")),
		}
	case v.IsString():
		return []property.Value{property.New(v.AsString() + "2")}
	}
	return nil
}

// TestAnEditReachesTheCloudOrIsRefusedAndDenyIsExact edits each value in turn, and keeps the edits that go through.
func TestAnEditReachesTheCloudOrIsRefusedAndDenyIsExact(t *testing.T) {
	reached, refused, denied := tally.AtLeast(t, 50, "edits that reached a cloud"), tally.AtLeast(t, 80, "refused edits"), tally.AtLeast(t, 15, "denied edits")
	forEachInACloud(t, func(l *life) {
		l.Configure(Props{"disruptionPolicy": "deny"})
		inputs := l.first.Map()
		for _, path := range pathsIn(inputs) {
			for _, value := range otherValues(at(inputs, path)) {
				if !strings.Contains(path, ".") || strings.HasSuffix(path, "].name") || strings.Contains(path, "Credential") {
					continue // not of a block, a name that other paths may lead through, or not for the cloud
				}
				edited := withValueAt(inputs, path, value)
				program := providertest.PropsOf(edited)
				plan, err := l.subject.Preview(program)
				isDenied := err != nil && strings.Contains(err.Error(), "disruptionPolicy is deny")
				if isDenied {
					program = program.With(Props{"allowDisruption": true})
					plan, err = l.subject.Preview(program)
				}
				if err != nil {
					refused.Add(1)
					continue
				}
				before := l.Sandbox.InCloud(l.subject.ID)
				if plan.Step == "replace" {
					assert.Equal(l.T, before.Spec["imported"] != true, isDenied, "whether a replacement for %s is denied", path)
					continue
				}
				require.NoError(l.T, l.subject.Up(program), path)
				l.Sandbox.Settle()
				after := l.Sandbox.InCloud(l.subject.ID)
				if inputs = edited; !reflect.DeepEqual(before.Asked, after.Asked) {
					reached.Add(1)
					assert.False(l.T, reflect.DeepEqual(before.Spec, after.Spec), "the operator ignored %s", path)
				}
				assert.Equal(l.T, len(after.Disturbed) > len(before.Disturbed), isDenied, "whether %s = %v is denied", path, value)
				if isDenied {
					denied.Add(1)
				}
			}
		}
	})
}
