package rancher

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
)

const allBindings = "/k8s/clusters/local/apis/management.cattle.io/v3/projectroletemplatebindings"

func bindingsIn(project int) string {
	return strings.Replace(allBindings, "/v3/", fmt.Sprintf("/v3/namespaces/p-%d/", project), 1)
}

// splitAtAllBindings has wide answer for all namespaces, and leaves the watch of any one of them open and silent.
func splitAtAllBindings(wide http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == allBindings {
			wide(w, r)
		} else {
			newFeed().serve(w, r)
		}
	}
}

func TestAKindThatIsWatchedInManyNamespacesGetsOneStream(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		events := newFeed()
		server := play(splitAtAllBindings(events.serve))
		client, _ := simulate(t, Config{}, server)
		var namesakes []*Subscription
		for project := range 20 {
			namesakes = append(namesakes, client.Subscribe(t.Context(), bindingsIn(project), "owner"))
			assert.True(t, rang(namesakes[project]), "it is live")
		}
		assert.Len(t, server.requests(), mostNamespaces+1)

		events.lines <- `{"type":"DELETED","object":{"metadata":{"namespace":"p-12","name":"owner","uid":"twelve"}}}`
		for project, subscription := range namesakes {
			assert.Equal(t, project == 12, rang(subscription), project)
			assert.Equal(t, project == 12, subscription.AwaitDeletion(t.Context(), "twelve", 0), project)
		}
	})
}

func TestAUserWhoMayNotWatchAllNamespacesIsRefusedOnceAndWatchesEach(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := play(splitAtAllBindings(reply(http.StatusForbidden, "")))
		client, _ := simulate(t, Config{}, server)
		for project := range 20 {
			subscription := client.Subscribe(t.Context(), bindingsIn(project), "owner")
			synctest.Wait()
			assert.True(t, subscription.Live(), project)
		}
		assert.Len(t, server.requests(), 20+1)
	})
}

func TestWholeObjectsAreFollowedOnlyInTheirOwnNamespace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := play(newFeed().serve)
		client, _ := simulate(t, Config{}, server)
		for project := range 20 {
			client.Follow(t.Context(), bindingsIn(project), "owner")
		}
		synctest.Wait()
		assert.Len(t, server.requests(), 20)
	})
}
