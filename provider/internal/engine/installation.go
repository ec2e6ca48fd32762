package engine

import (
	"context"
	"fmt"
	"net/http"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// installation tells one Rancher from another, whatever its address.
type installation struct {
	// Installation is the setting install-uuid, which a backup holds too.
	Installation string `json:"installation,omitempty"`
	// Incarnation is the UID of that setting, which is new after a restore to another cluster.
	Incarnation string `json:"incarnation,omitempty"`
}

// installation asks the server once. It is empty if the user may not know.
func (s *Session) installation(ctx context.Context) (installation, error) {
	const path = "/v3/settings/install-uuid"
	if token, err := s.Client.Token(ctx); token == "" {
		return installation{}, err
	}
	setting, err := s.Client.CachedGet(ctx, path)
	unknowable := func() bool { return rancher.IsHidden(err) || rancher.IsUnauthorized(err) }
	if err != nil && !unknowable() && rancher.StatusOf(err) == http.StatusInternalServerError {
		setting, err = s.Client.Get(ctx, path) // the cache keeps a failure too
	}
	if unknowable() || err == nil && setting.String("value") == "" {
		return installation{}, nil
	}
	return installation{setting.String("value"), setting.UID()}, err
}

// verifyServer is the first step of every operation on a resource.
func (v *Subject) verifyServer(ctx context.Context) (err error) {
	if v.server, err = v.Session.installation(ctx); err != nil {
		return err
	}
	if ours, this := v.identity.Installation, v.server.Installation; ours != "" && this != "" && ours != this {
		return fmt.Errorf("apiUrl: %s is another Rancher than the one that has the %s %s: its install-uuid is %s, and not %s. "+
			"Check apiUrl and RANCHER_URL. If the objects have moved to this one, %s",
			v.Client.URL(), v.resource.Name, v.ID, this, ours, howToReidentify)
	}
	return nil
}

func (v *Subject) isRestored() bool {
	ours, this := v.identity.Incarnation, v.server.Incarnation
	return ours != "" && this != "" && ours != this
}

// warnIfUnverified keeps a resource from leaving state in silence on a server that may be the wrong one.
func (v *Subject) warnIfUnverified(ctx context.Context) {
	if v.identity.Installation != "" && v.server.Installation == "" {
		v.Warn(ctx, fmt.Sprintf("%s does not have the %s %s, which leaves state. Its setting install-uuid cannot be read, "+
			"so it may be another Rancher than the one that had it.", v.Client.URL(), v.resource.Name, v.ID))
	}
}
