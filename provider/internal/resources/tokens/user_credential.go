package tokens

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterref"
)

const (
	userTokenDescription = "Service user's token, kept by Pulumi" //nolint:gosec // prose
	// passwordLag is how long Rancher's cache may take to hold a new password.
	passwordLag = 10 * time.Second
)

// UserCredential is the token and kubeconfig of a local user whose password belongs to the provider.
type UserCredential struct {
	// Token is the user's bearer token, for Rancher's API and every cluster that the user has a role in.
	Token string `pulumi:"token" provider:"secret" wire:"-"`
	// TokenID is the part of the token before the colon.
	TokenID string `pulumi:"tokenId" wire:"-"`
	// ExpiresAt is when the token expires, in RFC 3339. It is empty if it never does, and in the past once a refresh
	// has found it revoked or disabled.
	ExpiresAt string `pulumi:"expiresAt" wire:"-"`
	// KubeConfig is a kubeconfig with the token, which reaches each cluster through Rancher. It is empty if there is no cluster.
	KubeConfig string `pulumi:"kubeConfig" provider:"secret" wire:"-"`
}

// UserRequest describes a UserCredential. Its times are in seconds.
type UserRequest struct {
	UserID, Username string
	ClusterIDs       []string
	TTL, RenewBefore int
	// Outdated asks for a new token although the old one is not due. A Disabled user cannot log in to get one.
	Outdated, Disabled bool
}

// RandomPassword returns a password for nobody to keep. It is within the 72 bytes that bcrypt takes.
func RandomPassword() string { return (rand.Text() + rand.Text() + rand.Text())[:70] }

// ValidateUserLifetime checks the `ttl` and `renewBefore` of a UserCredential.
func ValidateUserLifetime[A any](c *engine.Check[A], ttl, renewBefore int) {
	validateLifetime(c, "token", ttl, renewBefore)
}

// IsDue reports whether the next up is to make a token.
func (c UserCredential) IsDue(renewBefore int) bool {
	return c.Token == "" || ExpiresWithin(c.ExpiresAt, seconds(renewBefore))
}

// Inspect makes a token that no longer works due. Only where it may not read the token does it try it out, which
// Rancher records as a use.
func (c *UserCredential) Inspect(ctx context.Context, client rancher.Reader) error {
	if c.Token == "" {
		return nil
	}
	token, err := client.Get(ctx, engine.Management("Token", c.TokenID).ObjectPath())
	gone := rancher.IsNotFound(err)
	if rancher.IsForbidden(err) {
		token, err = getToken(ctx, client.ReadAs(c.Token), c.TokenID)
		gone = rancher.IsUnauthorized(err)
	}
	if err != nil && !gone {
		return err
	}
	if !works(token) {
		c.ExpiresAt = dueNow(c.ExpiresAt)
	}
	return nil
}

// Provide renews the token if it is due, and writes the kubeconfig. Nothing can fail once the token is made.
func (c *UserCredential) Provide(ctx context.Context, task *engine.Task, client *rancher.Client, request UserRequest) error {
	var endpoints []namedCluster
	err := task.Wait(ctx, await.Success(func(ctx context.Context) (err error) {
		endpoints, err = proxiedEndpoints(ctx, client, request.ClusterIDs)
		return err
	}))
	if err != nil {
		return fmt.Errorf("kubeConfig: %w", err)
	}
	if !request.Disabled && (request.Outdated || c.IsDue(request.RenewBefore)) {
		if err := c.renew(ctx, task, client, request); err != nil {
			return err
		}
	}
	if c.KubeConfig = ""; len(endpoints) > 0 && c.Token != "" {
		c.KubeConfig = assemble(endpoints[0].Name, []entry{{newUser(request.Username, c.Token), endpoints}}).String()
	}
	return nil
}

// proxiedEndpoints leaves out the direct ones, which take only a token that is tied to their cluster.
func proxiedEndpoints(ctx context.Context, client rancher.Reader, ids []string) (all []namedCluster, err error) {
	for _, id := range ids {
		cluster, err := clusterref.GetManagementCluster(ctx, client, id)
		if err != nil {
			return nil, err
		}
		found := TargetOf(cluster)
		target := Target{ID: found.ID, Name: found.Name}
		if slices.ContainsFunc(all, func(other namedCluster) bool { return other.Name == target.Name }) {
			target.Name += "-" + target.ID // two Fleet workspaces can hold the same name
		}
		endpoints, err := target.endpoints(ctx, client)
		if err != nil {
			return nil, err
		}
		all = append(all, endpoints...)
	}
	return all, nil
}

func (c *UserCredential) renew(ctx context.Context, task *engine.Task, client *rancher.Client, request UserRequest) error {
	owner, err := logInAnew(ctx, task, client, request)
	if err != nil {
		return fmt.Errorf("logging in as %s: %w", request.Username, err)
	}
	defer endSession(ctx, task, owner)
	if err := c.revokeEarlier(ctx, task, owner); err != nil {
		return err
	}
	token, err := Mint(ctx, task, owner, Request{Description: userTokenDescription, TTL: seconds(request.TTL)})
	if err != nil {
		return err
	}
	c.Token, c.TokenID, c.ExpiresAt = token.String("token"), token.String("id"), ExpiresAt(token)
	if c.IsDue(request.RenewBefore) {
		task.Warn(ctx, "renewBefore: Rancher granted a shorter lifetime than this, so every up will renew the token")
	}
	return nil
}

// revokeEarlier revokes all but the token in state, which whatever depends on it still uses.
func (c *UserCredential) revokeEarlier(ctx context.Context, task *engine.Task, owner *rancher.Client) error {
	return task.Wait(ctx, await.Success(func(ctx context.Context) error {
		all, err := owner.List(ctx, tokensPath)
		for _, token := range all {
			if id := token.String("id"); err == nil && id != c.TokenID && (Request{Description: userTokenDescription}).describes(token) {
				err = Revoke(ctx, task, owner, id)
			}
		}
		return err
	}))
}

// logInAnew gives the user a new password and logs in with it, since Rancher makes a token only for the caller.
func logInAnew(ctx context.Context, task *engine.Task, client *rancher.Client, request UserRequest) (owner *rancher.Client, err error) {
	password := RandomPassword()
	lagging := func(status int) func(error) bool {
		giveUp := time.Now().Add(passwordLag)
		return func(err error) bool { return rancher.StatusOf(err) == status && time.Now().Before(giveUp) }
	}
	if err := task.Wait(ctx, await.Success(func(ctx context.Context) error {
		_, err := client.Post(rancher.Repeatable(ctx), rancher.Path("/v3/users/%s", request.UserID)+"?action=setpassword", rancher.Object{"newPassword": password})
		return err
	}, lagging(http.StatusUnprocessableEntity))); err != nil {
		return nil, err
	}
	err = task.Wait(ctx, await.Success(func(ctx context.Context) (err error) {
		owner, err = client.Login(ctx, request.Username, password)
		return err
	}, lagging(http.StatusUnauthorized)))
	return owner, err
}
