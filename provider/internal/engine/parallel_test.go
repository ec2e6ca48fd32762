package engine_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

// These tests run many operations of one provider at once, as Pulumi does, for the race detector to watch.

type (
	props    = providertest.Props
	resource = providertest.Resource
)

func declare(s *providertest.Stack, kind string, count int) (all []*resource) {
	for i := range count {
		all = append(all, s.Resource(kind, fmt.Sprint("r", i)))
	}
	return all
}

func atOnce(t testing.TB, all []*resource, do func(*resource) error) {
	t.Helper()
	var group errgroup.Group
	for _, r := range all {
		group.Go(func() error { return do(r) })
	}
	require.NoError(t, group.Wait())
}

func up(inputs props) func(*resource) error {
	return func(r *resource) error { return r.Up(inputs) }
}

func TestTwinsWhoseRepliesAreLostEachGetTheirOwnObject(t *testing.T) {
	providertest.InFakeTime(t, sandbox.Options{}, func(s *providertest.Stack) {
		twins := declare(s, "Project", 8)
		s.Sandbox.Inject(sandbox.Fault{Method: "POST", Kind: sandbox.DropAfter, Times: len(twins) / 2})
		// Creates that are slow to answer have made their objects by the time that the others look for theirs.
		s.Sandbox.Inject(sandbox.Fault{Method: "POST", Kind: sandbox.After, Times: len(twins) / 2, Do: func() { time.Sleep(time.Second) }})
		atOnce(s.T, twins, up(props{"clusterId": "local", "name": "twin"}))

		var inState, onServer []string
		for _, r := range twins {
			inState = append(inState, r.ID)
		}
		for _, project := range s.Get("/v3/projects?name=twin").List("data") {
			onServer = append(onServer, project.String("id"))
		}
		require.ElementsMatch(s.T, onServer, inState)
	})
}

func TestManyWaitsShareOneProviderThroughFaults(t *testing.T) {
	providertest.InFakeTime(t, sandbox.Options{Settle: 2 * time.Second}, func(s *providertest.Stack) {
		clusters, inputs := declare(s, "ClusterV2", 8), props{"kubernetesVersion": "v1.34.3+rke2r1"}
		edited := inputs.With(props{"labels": props{"tier": "gold"}})
		for _, step := range []func(*resource) error{up(inputs), (*resource).Refresh, up(edited), (*resource).Refresh} {
			s.Sandbox.Inject(sandbox.Fault{Status: 429, Skip: 2, Times: 3})
			s.Sandbox.Inject(sandbox.Fault{Kind: sandbox.DropAfter, Skip: 4, Times: 3})
			atOnce(s.T, clusters, step)
		}
		for _, r := range clusters {
			r.MustBeClean(edited)
		}
		atOnce(s.T, clusters, (*resource).Destroy)
		require.Len(s.T, s.Get("/v3/clusters").List("data"), 1, "only the local cluster is left")
	})
}

func TestStacksThatEditOneObjectAtOnceKeepEachOthersKeys(t *testing.T) {
	for kind, inputs := range map[string]props{"ConfigMapV2": {"data": props{"a": "1"}}, "CatalogV2": {"url": "https://charts.example.invalid", "enabled": false}} {
		t.Run(kind, func(t *testing.T) {
			s := providertest.New(t)
			inputs := inputs.With(props{"clusterId": "local", "name": s.Name("shared")})
			owner := s.Create(kind, inputs)
			rivals := declare(s, kind, 6)
			for _, r := range rivals {
				r.ID, r.Inputs, r.Outputs = owner.ID, owner.Inputs, owner.Outputs
			}
			atOnce(t, rivals, func(r *resource) error { return r.Up(inputs.With(props{"labels": props{r.Name: "mine"}})) })

			for _, r := range rivals {
				require.Equal(t, "mine", owner.MustRefresh().Out().String("labels."+r.Name))
			}
			owner.MustBeClean(inputs)
		})
	}
}
