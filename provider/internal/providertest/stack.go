// Package providertest drives the provider in process, in the order that Pulumi's engine does. It runs
// on a sandbox, or on the Rancher at RANCHER_URL when RANCHER_ACCEPTANCE is set.
package providertest

import (
	"context"
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/util/rand"

	"github.com/pulumi/pulumi-rancher2/provider"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/protocol"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

// Stack is a configured provider, its server, and the resources that it has in state.
type Stack struct {
	T testing.TB
	// Sandbox is nil on a real Rancher.
	Sandbox *sandbox.Server
	// Admin reaches the server directly, as a person in the UI would.
	Admin    *rancher.Client
	Provider protocol.Plugin
	// Context is what operations run in. Replace it to cancel them.
	Context context.Context
	Log     *Log
	// Adapt, if set, edits the inputs of each resource that Create makes.
	Adapt func(kind string, inputs Props) Props

	config    Props
	suffix    string
	resources []*Resource
}

// OnRealRancher reports whether New uses a real server.
func OnRealRancher() bool { return os.Getenv("RANCHER_ACCEPTANCE") != "" }

// New returns a stack on a sandbox, or on the real Rancher, where it destroys its resources at the end.
func New(t testing.TB) *Stack {
	t.Helper()
	if !OnRealRancher() {
		return OnSandbox(t, sandbox.Options{})
	}
	config := rancher.Config{
		URL: os.Getenv("RANCHER_URL"), Token: os.Getenv("RANCHER_TOKEN_KEY"),
		CACerts: os.Getenv("RANCHER_CA_CERTS"), Insecure: os.Getenv("RANCHER_INSECURE") == "true",
	}
	s := newStack(t, config)
	s.UseOwnNames()
	t.Cleanup(func() { require.NoError(t, s.Destroy()) })
	return s
}

// OnSandbox returns a stack on a sandbox of its own, for a test that needs the sandbox's controls.
func OnSandbox(t testing.TB, options sandbox.Options) *Stack {
	t.Helper()
	server, err := sandbox.Start(options)
	require.NoError(t, err)
	t.Cleanup(server.Close)
	config := rancher.Config{URL: server.URL, Token: server.Token}
	if !options.PlainHTTP {
		config.CACerts = server.CACert
	}
	s := newStack(t, config)
	s.Sandbox = server
	return s
}

func newStack(t testing.TB, config rancher.Config) *Stack {
	t.Helper()
	admin, err := rancher.New(config)
	require.NoError(t, err)
	s := &Stack{T: t, Admin: admin, Context: context.Background(), Log: &Log{}}
	s.Configure(Props{"apiUrl": config.URL, "tokenKey": config.Token, "caCerts": config.CACerts, "insecure": config.Insecure})
	return s
}

// Configure starts a new provider, as the next `pulumi` command would, with these settings changed.
func (s *Stack) Configure(changes Props) {
	s.T.Helper()
	s.config = s.config.With(changes)
	s.Provider = provider.NewPlugin()
	require.NoError(s.T, s.Provider.Configure(s.ctx(), s.config.Map()))
}

// With returns an empty stack on the same server whose provider has other settings, such as a user's token.
func (s *Stack) With(changes Props) *Stack {
	s.T.Helper()
	other := *s
	other.config, other.resources = maps.Clone(s.config), nil
	other.Configure(changes)
	if s.Sandbox == nil {
		s.T.Cleanup(func() { require.NoError(s.T, other.Destroy()) })
	}
	return &other
}

func (s *Stack) ctx() context.Context { return protocol.WithLog(s.Context, s.Log) }

// UseOwnNames is for a stack that shares a server, or a cluster, with other tests.
func (s *Stack) UseOwnNames() { s.suffix = "-" + rand.String(5) }

// Name returns a name that no other test has on a shared server. Otherwise it is base itself.
func (s *Stack) Name(base string) string { return strings.ToLower(base) + s.suffix }

// Resource returns a resource of a type such as "Project" that is not in state yet.
func (s *Stack) Resource(kind, name string) *Resource {
	r := &Resource{Kind: kind, Name: name, stack: s}
	s.resources = append(s.resources, r)
	return r
}

// Create declares a resource and brings it up.
func (s *Stack) Create(kind string, inputs Props) *Resource {
	s.T.Helper()
	if s.Adapt != nil {
		inputs = s.Adapt(kind, inputs)
	}
	return s.Resource(kind, strings.ToLower(kind)).MustUp(inputs)
}

// Import reads an existing object as `pulumi import` does. The stack does not destroy it.
func (s *Stack) Import(kind, id string) (*Resource, error) {
	r := &Resource{Kind: kind, Name: "imported", stack: s}
	read, err := s.Provider.Read(s.ctx(), protocol.Request{ID: id, URN: r.URN()})
	r.ID, r.Inputs, r.Outputs = read.ID, read.Inputs, read.Outputs
	return r, err
}

// Invoke calls a function such as "getProject".
func (s *Stack) Invoke(name string, args Props) (Values, error) {
	result, failures, err := s.Provider.Invoke(s.ctx(), engine.Token(name), args.Map())
	if err == nil {
		err = failed(failures)
	}
	return Values{result}, err
}

// MustInvoke is Invoke for a call that must work.
func (s *Stack) MustInvoke(name string, args Props) Values {
	s.T.Helper()
	result, err := s.Invoke(name, args)
	require.NoError(s.T, err)
	return result
}

// Destroy deletes every resource, last first.
func (s *Stack) Destroy() error {
	for i := len(s.resources) - 1; i >= 0; i-- {
		if err := s.resources[i].Destroy(); err != nil {
			return err
		}
	}
	return nil
}

// Adopt returns a resource with the state that another provider, or an earlier release, left.
func (s *Stack) Adopt(kind, id string, inputs, outputs property.Map) *Resource {
	r := s.Resource(kind, "adopted")
	r.ID, r.Inputs, r.Outputs = id, inputs, outputs
	return r
}
