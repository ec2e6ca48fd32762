package compat

import (
	"encoding/json"
	"regexp"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/tests/bridged"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

// TestAdoptedEntriesLiveOn puts on a sandbox what the bridged provider sent to a real Rancher, and hands us the
// state that it wrote. tests/adoption previews the same entries through Pulumi itself.
func TestAdoptedEntriesLiveOn(t *testing.T) {
	surface, entries := bridged.ReadSurface(t), bridged.Entries(t)
	ran := tally.AtLeast(t, 2*len(entries), "entries in a form")
	for _, entry := range entries {
		for form, entry := range map[string]bridged.Entry{"recorded": entry, "published": entry.Published(surface)} {
			ran.Run(t, entry.Name+"/"+form, func(t *testing.T) {
				t.Parallel()
				liveOn(t, replayed(t, entry, entries), entry)
			})
		}
	}
}

func liveOn(t *testing.T, s *replay, entry bridged.Entry) {
	here := func(object map[string]any) providertest.Props {
		text, err := json.Marshal(object)
		require.NoError(t, err)
		var translated map[string]any
		require.NoError(t, json.Unmarshal([]byte(s.translate(string(text))), &translated))
		return providertest.PropsOf(fromState(t, translated))
	}
	program, id := here(entry.Program), s.translate(entry.Resource.ID.String())
	r := s.Adopt(entry.Resource.Type.Name().String(), id, here(entry.Resource.Inputs).Map(), here(entry.Resource.Outputs).Map())
	name := r.In().Plain("name")
	// Until the first up, state keeps the bridged inputs.
	untouched := *r

	s.Sandbox.ResetRequests()
	r.MustBeClean(program)
	r.MustUp(program)
	require.Equal(t, id, untouched.MustRefresh().ID, "a refresh finds the object")
	assert.Empty(t, s.Changes(), "adopting and refreshing write nothing")
	assert.Equal(t, neverApplied[entry.Name], untouched.MustPreview(program).Paths(), "what differs after a refresh")

	edited := here(s.editedProgram(entry))
	if entry.Program["name"] == nil {
		delete(edited, "name")
	}
	require.NotEqual(t, "same", r.MustPreview(edited).Step)
	r.MustUp(edited)
	s.Sandbox.Settle()
	r.MustRefresh().MustBeClean(edited)
	if entry.Resource.Inputs["name"] != nil && entry.Program["name"] == nil {
		assert.Equal(t, name, r.Out().Plain("name"), "a generated name stays")
	}

	last := *r
	require.NoError(t, r.Destroy())
	assert.Equal(t, outlivesItsResource.MatchString(entry.Name), last.MustRefresh().ID != "", "whether the object is there after destroy")
	assert.NotEqual(t, true, last.Out().Plain("enabled"), "an auth provider is off after destroy")
}

// fromState reads inputs or outputs as `pulumi stack export --show-secrets` spells them.
func fromState(t *testing.T, object map[string]any) property.Map {
	return providertest.Props(bridged.Unseal(t, object, func(content any) any { return providertest.Secret(content) }).(map[string]any)).Map()
}

// neverApplied lists the inputs that the bridged provider kept in state though they never took effect: it left
// them out or misspelt them, or Rancher dropped them. A refresh shows that. docs/migrating.md has the same list.
var neverApplied = map[string][]string{
	"Token": metadata, "CustomUserToken": metadata, "ClusterProxyConfigV2": metadata, "AuthConfigOpenLdap": metadata,
	"MachineConfigV2Amazonec2": {"amazonec2Config.accessKey", "amazonec2Config.secretKey"},
	"MachineConfigV2Azure":     {"azureConfig.dockerPort"},
	"MachineConfigV2Google": {
		"googleConfig.preemptable", "googleConfig.subNetwork", "googleConfig.useInternalIp", "googleConfig.useInternalIpOnly",
		"googleConfig.userData", "googleConfig.username",
	},
}

var metadata = []string{`annotations["example.com/owner"]`, "labels.team", `labels["example.com/tier"]`}

// outlivesItsResource matches the entries whose destroy resets an object, or has none to delete.
var outlivesItsResource = regexp.MustCompile(`^(AuthConfig\w+|Setting|Feature|ClusterSync|Bootstrap)$`)
