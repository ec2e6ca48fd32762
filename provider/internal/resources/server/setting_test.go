package server_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

type Props = providertest.Props

const featuresPath = "/k8s/clusters/local/apis/management.cattle.io/v3/features/"

func TestPreviewCatchesServerMistakes(t *testing.T) {
	t.Parallel()
	setting, feature := Props{"name": "ui-brand", "value": "ours"}, Props{"name": "unsupported-storage-drivers", "value": true}
	providertest.New(t).Catches(t, []providertest.Mistake{
		{
			Name: "a misspelt setting", Kind: "Setting", Valid: setting, Slip: Props{"name": "sever-url"}, AsksServer: true,
			Warns: `name: Rancher has no setting "sever-url", so this makes a custom one; did you mean "server-url"?`,
		},
		{
			Name: "a read-only setting", Kind: "Setting", Valid: setting, Slip: Props{"name": "cacerts"}, AsksServer: true,
			Fails: `value: the setting "cacerts" is read-only`,
		},
		{
			Name: "a misspelt feature", Kind: "Feature", Valid: feature, Slip: Props{"name": "unsuported-storage-driver"}, AsksServer: true,
			Fails: `name: Rancher has no feature "unsuported-storage-driver"; did you mean "unsupported-storage-drivers"?`,
		},
		{
			Name: "a feature that restarts Rancher", Kind: "Feature", Valid: Props{"name": "uiextension", "value": true}, Slip: Props{"value": false},
			AsksServer: true, Warns: `value: changing the feature "uiextension" restarts Rancher`,
		},
		{
			Name: "an address without a scheme", Kind: "Bootstrap", Valid: Props{"serverUrl": "https://rancher.example.com/"},
			Slip: Props{"serverUrl": "rancher.example.com"}, Fails: "serverUrl: must be an address such as https://rancher.example.com",
		},
	})
}

func TestDestroyingABuiltInSettingResetsIt(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	const path = "/v3/settings/ui-pl"
	stock := s.Get(path).String("default")
	inputs := Props{"name": "ui-pl", "value": "Payments\n"}
	setting := s.Create("Setting", inputs)
	require.Equal(t, "Payments", s.Get(path).String("value"))
	setting.MustRefresh().MustBeClean(inputs)

	require.NoError(t, setting.Destroy())

	require.Equal(t, stock, s.Get(path).String("value"))
	require.False(t, s.Get(path).Bool("customized"))
}

func TestASettingTellsTheDefaultFromAValueThatEqualsIt(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	const path = "/v3/settings/ui-community-links"
	pinned, unset := Props{"name": "ui-community-links", "value": "true"}, Props{"name": "ui-community-links", "value": ""}

	setting := s.Create("Setting", pinned)
	require.True(t, s.Get(path).Bool("customized"))
	setting.MustRefresh().MustBeClean(pinned)

	setting.MustUp(unset)
	require.False(t, s.Get(path).Bool("customized"))
	setting.MustRefresh().MustBeClean(unset)
	require.Equal(t, "true", s.MustInvoke("getSetting", Props{"name": "ui-community-links"}).String("value"))
}

func TestDestroyingAFeatureLeavesItToRanchersDefault(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	const name = "istio-virtual-service-ui"
	feature := s.Create("Feature", Props{"name": name, "value": false})
	require.Equal(t, false, s.Get(featuresPath+name).Get("spec", "value"))

	require.NoError(t, feature.Destroy())

	require.Nil(t, s.Get(featuresPath+name).Get("spec", "value"))
}

func TestALockedFeatureIsRefusedInPreview(t *testing.T) {
	t.Parallel()
	s := providertest.OnSandbox(t, sandbox.Options{})
	s.Edit(featuresPath+"token-hashing", Props{"status": Props{"lockedValue": true}})
	_, err := s.Resource("Feature", "hashing").Preview(Props{"name": "token-hashing", "value": false})
	require.ErrorContains(t, err, `value: Rancher has locked the feature "token-hashing" to true`)
}
