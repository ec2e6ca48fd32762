package tokens

import (
	"bytes"
	"context"
	"net/url"
	"slices"

	"sigs.k8s.io/yaml"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// borrowedUser names the user of a kubeconfig that holds the provider's token, which is not ours to revoke.
const borrowedUser = "pulumi:provider"

// kubeconfig is the part of kubectl's file that Rancher uses.
type kubeconfig struct {
	APIVersion     string         `json:"apiVersion"`
	Kind           string         `json:"kind"`
	Clusters       []namedCluster `json:"clusters"`
	Users          []namedUser    `json:"users"`
	Contexts       []namedContext `json:"contexts"`
	CurrentContext string         `json:"current-context"`
}

type namedCluster struct {
	Name    string `json:"name"`
	Cluster struct {
		Server    string `json:"server"`
		Authority []byte `json:"certificate-authority-data,omitempty"`
	} `json:"cluster"`
}

type namedUser struct {
	Name string `json:"name"`
	User struct {
		Token string `json:"token"`
	} `json:"user"`
}

type namedContext struct {
	Name    string            `json:"name"`
	Context map[string]string `json:"context"`
}

func newCluster(name, server, authority string) (c namedCluster) {
	c.Name, c.Cluster.Server, c.Cluster.Authority = name, server, []byte(authority)
	return c
}

func newUser(name, token string) (u namedUser) {
	u.Name, u.User.Token = name, token
	return u
}

// entry is a user and the endpoints that take their token.
type entry struct {
	user      namedUser
	endpoints []namedCluster
}

// assemble gives each endpoint a context of its name.
func assemble(current string, entries []entry) kubeconfig {
	config := kubeconfig{APIVersion: "v1", Kind: "Config", CurrentContext: current}
	for _, e := range entries {
		config.Users, config.Clusters = append(config.Users, e.user), append(config.Clusters, e.endpoints...)
		for _, endpoint := range e.endpoints {
			config.Contexts = append(config.Contexts, namedContext{endpoint.Name, map[string]string{"cluster": endpoint.Name, "user": e.user.Name}})
		}
	}
	return config
}

func parseKubeconfig(text string) (config kubeconfig) {
	_ = yaml.Unmarshal([]byte(text), &config) // one that cannot be read is as good as none
	return config
}

func (c kubeconfig) String() string {
	text, _ := yaml.Marshal(c) // these types always marshal
	return string(text)
}

// ownToken is the token that was made for the kubeconfig, if one was.
func (c kubeconfig) ownToken() string {
	if len(c.Users) == 0 || c.Users[0].Name == borrowedUser {
		return ""
	}
	return c.Users[0].User.Token
}

// sameAs reports whether next leads to the same places with the same token. Then the text can stay as it is,
// and with it everything that depends on it.
func (c kubeconfig) sameAs(ctx context.Context, client rancher.Reader, next kubeconfig) bool {
	return slices.Equal(c.Users, next.Users) && len(c.Clusters) == len(next.Clusters) &&
		!slices.ContainsFunc(next.Clusters, func(wanted namedCluster) bool {
			return !slices.ContainsFunc(c.Clusters, func(had namedCluster) bool {
				return had.Name == wanted.Name && bytes.Equal(bytes.TrimSpace(had.Cluster.Authority), bytes.TrimSpace(wanted.Cluster.Authority)) &&
					(had.Cluster.Server == wanted.Cluster.Server || had.Name == next.CurrentContext && isAtServerURL(ctx, client, had.Cluster.Server))
			})
		})
}

// isAtServerURL recognises a kubeconfig that Rancher wrote, which has server-url in place of the provider's address.
func isAtServerURL(ctx context.Context, client rancher.Reader, server string) bool {
	text, _ := setting(ctx, client, "server-url") // without it, the provider's address is used, which works too
	public, publicErr := url.Parse(text)
	had, hadErr := url.Parse(server)
	return publicErr == nil && hadErr == nil && public.Host == had.Host
}
