package apps_test

import (
	"encoding/base64"
	"encoding/pem"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/cases"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

type Props = providertest.Props

const reposPath = "/k8s/clusters/local/apis/catalog.cattle.io/v1/clusterrepos/"

// demoChart makes a repository in an earlier run, and names its chart.
func demoChart(s *providertest.Stack) Props {
	repo := s.Create("CatalogV2", Props{"clusterId": "local", "name": s.Name("charts"), "url": cases.ChartRepository(s)})
	s.Configure(nil)
	return Props{"clusterId": "local", "repoName": repo.Out().String("name"), "chartName": "demo"}
}

func TestPreviewCatchesChartMistakes(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	app := demoChart(s).With(Props{"namespace": "shop", "chartVersion": "1.1.0"})
	s.Catches(t, []providertest.Mistake{
		{
			Name: "an unknown version", Kind: "AppV2", Valid: app, Slip: Props{"chartVersion": "1.1.1"}, AsksServer: true,
			Fails: `chartVersion: the chart demo has no version "1.1.1" (the newest is 2.0.0); did you mean "1.1.0"?`,
		},
		{
			Name: "an empty range", Kind: "AppV2", Valid: app.With(Props{"chartVersion": "^1"}), Slip: Props{"chartVersion": "^3"}, AsksServer: true,
			Fails: `chartVersion: the chart demo has no version "^3" (the newest is 2.0.0)`,
		},
		{
			Name: "a misspelt chart", Kind: "AppV2", Valid: app, Slip: Props{"chartName": "demos"}, AsksServer: true,
			Fails: `chartName: the repository has no chart "demos"; did you mean "demo"?`,
		},
		{
			Name: "a misspelt repository", Kind: "AppV2", Valid: app, Slip: Props{"repoName": s.Name("chart")}, AsksServer: true,
			Warns: `repoName: the cluster has no repository "` + s.Name("chart") + `" yet; did you mean "` + s.Name("charts") + `"?`,
		},
		{
			Name: "values that are not YAML", Kind: "AppV2", Valid: app.With(Props{"values": "a: 1\nb: 2"}), Slip: Props{"values": "a: 1\nb: c: 2"},
			Fails: `values: invalid YAML: line 2: mapping values are not allowed`,
		},
		{
			Name: "values in both forms", Kind: "AppV2", Valid: app.With(Props{"values": "a: 1"}), Slip: Props{"valuesObject": Props{"b": 2}},
			Fails: "valuesObject: cannot be set together with values",
		},
		{
			Name: "two sources", Kind: "CatalogV2", Valid: Props{"clusterId": "local", "url": "https://charts.example.com"},
			Slip: Props{"gitRepo": "https://git.example.com/charts"}, Fails: "gitRepo: cannot be set together with url",
		},
	})
}

func TestAVersionIsOnlyAWarningWhileTheRunChangesItsRepository(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	chart := demoChart(s)
	repo, err := s.Import("CatalogV2", "local."+s.Name("charts"))
	require.NoError(t, err)
	repo.MustPreview(providertest.PropsOf(repo.Inputs).With(Props{"url": "https://newer.example.com"}))

	s.Resource("AppV2", "shop").MustPreview(chart.With(Props{"namespace": "shop", "chartVersion": "3.0.0"}))

	require.Contains(t, s.Log.Warnings(), `chartVersion: the chart demo has no version "3.0.0"`)
}

func TestAVersionIsOnlyAWarningWhileRancherReadsTheRepository(t *testing.T) {
	t.Parallel()
	s := providertest.OnSandbox(t, sandbox.Options{Settle: time.Hour})
	s.Edit(reposPath+"rancher-charts", Props{"spec": Props{"forceUpdate": "2026-01-01T00:00:00Z"}})

	s.Resource("AppV2", "shop").MustPreview(shop.With(Props{"chartVersion": "3.0.0"}))

	require.Contains(t, s.Log.Warnings(), `chartVersion: the chart demo has no version "3.0.0"`)
}

func TestChartVersionsTakeARange(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	chart := demoChart(s)
	for versionRange, want := range map[string][]any{
		"": {"2.0.0", "1.1.0", "1.0.0"}, "^1": {"1.1.0", "1.0.0"}, ">=1.1 <2": {"1.1.0"}, "v1.0.x": {"1.0.0"},
	} {
		found := s.MustInvoke("getChartVersions", chart.With(Props{"range": versionRange}))
		require.Equal(t, want, found.Plain("versions"), versionRange)
		require.Equal(t, want[0], found.String("latest"))
	}
	for says, slip := range map[string]Props{
		"range: no version of demo lies in ^3; they run from 1.0.0 to 2.0.0": {"range": "^3"},
		`range: "newest" is not a range`:                                     {"range": "newest"},
		`did you mean "demo"?`:                                               {"chartName": "Demo"},
		`repoName: the index of "absent" cannot be read`:                     {"repoName": "absent"},
	} {
		_, err := s.Invoke("getChartVersions", chart.With(slip))
		require.ErrorContains(t, err, says)
	}
}

func TestEachKindOfRepositoryIsAwaitedUnderItsOwnCondition(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	for condition, url := range map[string]string{"Downloaded": cases.ChartRepository(s), "OCIDownloaded": cases.ChartRegistry(s)} {
		name := s.Create("CatalogV2", Props{"clusterId": "local", "url": url, "insecurePlainHttp": true}).Out().String("name")
		require.Equal(t, "True", s.Get(reposPath+name).Condition(condition).String("status"))
		require.NotEmpty(t, s.MustInvoke("getChartVersions", Props{"clusterId": "local", "repoName": name, "chartName": "demo"}).String("latest"))
	}
}

func TestAFailedDownloadFailsAndTheNextRunMendsIt(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	repo, url := s.Resource("CatalogV2", "charts"), cases.ChartRepository(s)

	require.ErrorContains(t, repo.Up(Props{"clusterId": "local", "url": url + "/unreachable"}), "the repository's index cannot be downloaded: ")
	require.NotEmpty(t, repo.ID)

	repo.MustUp(Props{"clusterId": "local", "url": url})
}

func TestAGitRepositoryKeepsABranchThatWasSetElsewhere(t *testing.T) {
	t.Parallel()
	s := providertest.OnSandbox(t, sandbox.Options{})
	inputs := Props{"clusterId": "local", "name": "charts", "gitRepo": "https://git.example.com/charts"}
	repo := s.Create("CatalogV2", inputs)
	require.Equal(t, "master", s.Get(reposPath+"charts").String("spec", "gitBranch"))
	s.Edit(reposPath+"charts", Props{"spec": Props{"gitBranch": "main"}})

	repo.MustUp(inputs.With(Props{"refreshInterval": 600}))

	require.Equal(t, "main", s.Get(reposPath+"charts").String("spec", "gitBranch"))
}

func TestACatalogsAuthorityReachesRancherAsDER(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	encoded := cases.KeyPair(s)["certs"].(string)
	plain, err := base64.StdEncoding.DecodeString(encoded)
	require.NoError(t, err)
	block, _ := pem.Decode(plain)
	der := base64.StdEncoding.EncodeToString(block.Bytes)
	inputs := Props{"clusterId": "local", "name": s.Name("private"), "url": cases.ChartRepository(s), "caBundle": string(plain)}

	repo := s.Create("CatalogV2", inputs)

	require.Equal(t, der, s.Get(reposPath+s.Name("private")).String("spec", "caBundle"))
	for _, spelling := range []string{encoded, der, strings.ReplaceAll(string(plain), "\n", "\r\n")} {
		repo.MustRefresh().MustBeClean(inputs.With(Props{"caBundle": spelling}))
	}
	_, err = repo.Preview(inputs.With(Props{"caBundle": string(plain) + string(plain)}))
	require.ErrorContains(t, err, "caBundle: holds several certificates")
}
