package sandbox

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

func TestEachFaultAnswersAndActsAsItSays(t *testing.T) {
	faults := tally.AtLeast(t, 9, "faults")
	for _, tc := range []struct {
		fault  Fault
		status int // Zero for a broken connection.
		acts   bool
	}{
		{Fault{Status: 429}, 429, false},
		{Fault{Kind: Conflict}, 409, false},
		{Fault{Kind: HTML}, 200, false},
		{Fault{Kind: DropBefore}, 0, false},
		{Fault{Kind: DropAfter}, 0, true},
		{Fault{Kind: Truncate}, 0, true},
		{Fault{Kind: ReplyAfter, Status: 502}, 502, true},
		{Fault{Kind: Before}, 201, true},
		{Fault{Kind: After}, 201, true},
	} {
		faults.Run(t, string(tc.fault.Kind), func(t *testing.T) {
			c := start(t, Options{})
			seen := make(chan int, 1)
			tc.fault.Do = func() {
				status, _ := c.Do("GET", configMapsAt+"/a", nil)
				seen <- status
			}
			c.Inject(tc.fault)

			got, err := c.try("POST", configMapsAt, `{"metadata":{"name":"a"}}`)
			if tc.status == 0 {
				require.Error(t, err)
			} else {
				require.Equal(t, tc.status, got.status)
			}
			found := map[bool]int{true: 200, false: 404}
			assert.Equal(t, found[tc.acts && tc.fault.Kind != Before], <-seen)
			c.want(found[tc.acts], "GET "+configMapsAt+"/a")
		})
	}
}

func TestTheControlsAnswerOverHTTP(t *testing.T) {
	c := start(t, Options{})
	c.as("").want(401, "GET /sandbox/requests")
	c.want(204, "POST /sandbox/faults", `{"method":"GET","path":"/v3/users","skip":1,"times":2,"status":502}`)
	for _, status := range []int{200, 502, 502, 200} {
		c.want(200, "GET /v3/projects")
		c.want(status, "GET /v3/users")
	}
	assert.Equal(t, Request{Method: "GET", Path: "/v3/users", Status: 502}, c.Requests()[3])
	stats := c.want(200, "GET /sandbox/stats")
	assert.EqualValues(t, 8, stats["requests"])
	assert.EqualValues(t, 1, stats["connections"])

	c.want(204, "PUT /sandbox/holds/prod")
	assert.Equal(t, "updating", c.want(200, "GET /v3/clusters/"+c.cluster("prod", withPool))["state"])
}

func TestItListensOnLoopbackOnly(t *testing.T) {
	_, err := Start(Options{Addr: ":0"})
	require.ErrorContains(t, err, "loopback only")
}
