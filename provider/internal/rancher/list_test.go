package rancher

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestListFollowsEveryPageOnItsOwnHost(t *testing.T) {
	elsewhere := play(success)
	link := listen(t, elsewhere).URL + "/other?marker=local%3Ap-2"
	for path, test := range map[string]struct{ first, second, firstQuery, secondQuery string }{
		"/v3/projects?name=x": {
			`{"data":[{"id":"a"}],"pagination":{"next":"` + link + `"}}`, `{"data":[{"id":"b"}],"pagination":{"marker":"local:p-2"}}`,
			"", "&marker=local%3Ap-2",
		},
		"/k8s/clusters/local/api/v1/secrets": {
			`{"items":[{"id":"a"}],"metadata":{"continue":"t+="}}`, `{"items":[{"id":"b"}],"metadata":{}}`,
			"?limit=500", "?limit=500&continue=t%2B%3D",
		},
		"/k8s/clusters/c-1/v1/secrets": {
			`{"data":[{"id":"a"}],"continue":"t","pagination":{"next":"` + link + `"}}`, `{"data":[{"id":"b"}]}`,
			"", "?continue=t",
		},
		"/v1/secrets?pagesize=1": {`{"data":[{"id":"a"}],"pages":2,"continue":"1"}`, `{"data":[{"id":"b"}],"pages":2}`, "", "&page=2"},
	} {
		server := play(reply(200, test.first), reply(200, test.second))

		objects, err := connect(t, server).List(t.Context(), path)

		require.NoError(t, err)
		assert.Equal(t, []Object{{"id": "a"}, {"id": "b"}}, objects)
		assert.Equal(t, []string{"GET " + path + test.firstQuery, "GET " + path + test.secondQuery}, server.requests())
	}
	assert.Empty(t, elsewhere.requests())
}

func TestAnEmptyListIsNoError(t *testing.T) {
	for _, body := range []string{`{"data":[]}`, `{"type":"collection","data":null}`, `{"kind":"SecretList","items":null}`} {
		objects, err := connect(t, play(reply(200, body))).List(t.Context(), "/v3/x")

		require.NoError(t, err)
		assert.Empty(t, objects)
	}
}

func TestAListThatCannotBeWholeIsAnError(t *testing.T) {
	more := reply(200, `{"data":[{"id":"a"}],"continue":"t"}`)
	pages := 0
	endless := func(w http.ResponseWriter, r *http.Request) {
		pages++
		reply(200, fmt.Sprintf(`{"data":[],"continue":"%d"}`, pages))(w, r)
	}
	for reason, server := range map[string]*script{
		"not a collection":    play(success),
		"repeat without end":  play(more),
		"410 Expired":         play(more, reply(410, `{"reason":"Expired"}`)),
		"limit of 1000 pages": play(endless),
	} {
		objects, err := connect(t, server).List(t.Context(), "/v1/x")

		require.ErrorContains(t, err, reason)
		assert.Nil(t, objects)
	}
}

func BenchmarkListOfAThousand(b *testing.B) {
	item := `{"id":"local:p-1","name":"x","labels":{"a":"b"},"conditions":[{"type":"Ready","status":"True"}],"size":3}`
	client := connect(b, reply(200, `{"data":[`+strings.Repeat(item+",", 999)+item+`]}`))
	for b.Loop() {
		objects, err := client.List(b.Context(), "/v3/projects")
		require.NoError(b, err)
		require.Len(b, objects, 1000)
	}
}
