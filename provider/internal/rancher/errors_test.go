package rancher

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/redact"
	"github.com/pulumi/pulumi-rancher2/tests/recorded"
)

// verdicts names the predicates that hold for err.
func verdicts(err error) string {
	var held []string
	for _, predicate := range []struct {
		name  string
		holds func(error) bool
	}{
		{"notFound", IsNotFound},
		{"forbidden", IsForbidden},
		{"unauthorized", IsUnauthorized},
		{"conflict", IsConflict},
		{"exists", IsAlreadyExists},
		{"unavailable", IsClusterUnavailable},
		{"uncertain", IsUncertain},
	} {
		if predicate.holds(fmt.Errorf("wrapped: %w", err)) {
			held = append(held, predicate.name)
		}
	}
	return strings.Join(held, " ")
}

type recording struct {
	Request     string
	Status      int
	ContentType string
	Body        json.RawMessage
}

func (r recording) text() string {
	var text string
	if json.Unmarshal(r.Body, &text) == nil {
		return text
	}
	return string(r.Body)
}

func recordings(t *testing.T) map[string]map[string]recording {
	t.Helper()
	byAPI := recorded.Read[map[string]map[string]recording](t, "rancher/errors")
	require.Len(t, byAPI, 3)
	return byAPI
}

var recordedVerdicts = map[string]string{
	"alreadyExists": "exists", "alreadyExistsUser": "exists",
	"notFound": "notFound", "deleteWhenGone": "notFound",
	"disconnectedCluster": "unavailable", "unknownCluster": "unavailable",
	"forbidden": "forbidden", "forbiddenRead": "forbidden", "forbiddenReadOfMissing": "forbidden",
	"noToken": "unauthorized", "unauthenticated": "unauthorized",
	"staleVersion": "conflict",
	"unknownType":  "", "validation": "", "validationOption": "", "webhookDenial": "",
	"kubernetes/unknownClusterAsUser": "forbidden", "steve/unknownClusterAsUser": "unauthorized",
	// Steve's empty 404 may hide an object that exists.
	"steve/forbidden": "", "steve/forbiddenRead": "",
}

func TestEveryRecordedReplyIsClassifiedAndNotRetried(t *testing.T) {
	for api, cases := range recordings(t) {
		for name, recorded := range cases {
			t.Run(api+"/"+name, func(t *testing.T) {
				server := play(reply(recorded.Status, recorded.text(), "Content-Type", recorded.ContentType))
				method, path, _ := strings.Cut(recorded.Request, " ")

				_, err := connect(t, server).object(t.Context(), method, path, nil)

				assert.Equal(t, []string{recorded.Request}, server.requests())
				if recorded.Status < 300 {
					require.NoError(t, err)
					return
				}
				want, known := recordedVerdicts[api+"/"+name]
				if !known {
					want, known = recordedVerdicts[name]
				}
				require.True(t, known, "this recording has no expected verdict")
				assert.Equal(t, want, verdicts(err))
				assert.Equal(t, recorded.Status, StatusOf(err))
				assert.NotContains(t, err.Error(), `{"`)
			})
		}
	}
}

var oddReplies = []struct {
	status              int
	body, verdict, text string
}{
	{404, gone, "notFound", `PUT /v3/x: 404 NotFound: projects "p-1" not found`},
	{404, `{"code":"NotFound","message":"no such schema"}`, "", "no such schema"},
	{404, `{"kind":"Status","reason":"NotFound","message":"the server could not find the requested resource"}`, "", "404"},
	{404, `{"message":"no route"}`, "", "apiUrl"},
	{404, "default backend - 404", "", "apiUrl"},
	{404, loginPage, "", "HTML page"},
	{403, loginPage, "", "HTML page"},
	{401, loginPage, "", "HTML page"},
	{200, loginPage, "", "HTML page"},
	{200, "pong", "", "not the JSON"},
	{200, "[1]", "", "not the JSON"},
	{401, badToken, "unauthorized", "expired, or it is scoped to one cluster"},
	{401, badToken, "unauthorized", "401 Unauthorized: must authenticate"},
	{422, `{"code":"MissingRequired","fieldName":"name","message":""}`, "", "422 MissingRequired (field name)"},
	{500, `{"code":"ServerError","message":"the object has been modified; please try again"}`, "conflict", "modified"},
	{409, `{"reason":"Conflict","message":"admission webhook \"x\" denied the request: only one"}`, "", "only one"},
	{503, `{"kind":"Status","message":"error trying to reach service: cluster agent disconnected"}`, "unavailable", "agent"},
	{500, "bad header\r\n\tBearer " + testToken + " (" + testSecret + ")", "", "bad header Bearer [secret] ([secret])"},
	{500, `{"code":{"a":[]},"message":7,"details":{"causes":[null]}}`, "", "500 Internal Server Error"},
	{500, strings.Repeat("é", 3*MaxMessageLength), "", "éé…"},
}

func TestOddRepliesFailAtOnceAndSayWhy(t *testing.T) {
	for _, test := range oddReplies {
		server := play(reply(test.status, test.body))

		_, err := connect(t, server).Put(t.Context(), "/v3/x", nil)

		require.ErrorContains(t, err, test.text)
		assert.Equal(t, test.verdict, verdicts(err), test.body)
		assert.Len(t, server.requests(), 1)
	}
}

func TestOtherErrorsHaveNoVerdict(t *testing.T) {
	assert.Empty(t, verdicts(os.ErrNotExist))
	assert.False(t, IsNotFound(nil))
	assert.Zero(t, StatusOf(nil))
}

func FuzzExplainReply(f *testing.F) {
	for _, seed := range oddReplies {
		f.Add(seed.status, []byte(seed.body), "1")
	}
	f.Add(404, []byte(`{"Code":{"Code":"NotFound"},"Message":"clusters \"c-1\" not found"}`), "")
	f.Add(302, []byte{}, "https://me:pw@elsewhere.test/?code=1")
	f.Fuzz(func(t *testing.T, status int, body []byte, header string) {
		failure := explainReply(status, http.Header{"Retry-After": {header}, "Location": {header}}, body)
		message := oneLine(redact.Text(failure.Message, testSecret))

		assert.NotEmpty(t, failure.Error())
		assert.LessOrEqual(t, utf8.RuneCountInString(message), MaxMessageLength)
		assert.NotContains(t, message, "\n")
		assert.NotContains(t, message, testSecret)
		if IsNotFound(failure) {
			assert.Equal(t, 404, status)
			assert.True(t, json.Valid(body))
		}
	})
}
