package tokens

import (
	"context"
	"errors"
	"fmt"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// EndingSessions runs an action that logs the client's user in as a side effect, and revokes the sessions of that
// description which it made. They are found by listing, since one whose reply is lost never shows its cookie.
func EndingSessions(ctx context.Context, task *engine.Task, client *rancher.Client, description string, action func(context.Context) error) error {
	leftBy := func(err error) {
		task.Warn(ctx, fmt.Sprintf("a token described as %q may be left, and never expires: %s", description, err))
	}
	list := func(ctx context.Context) (paths map[string]bool, err error) {
		err = task.Wait(ctx, await.Success(func(ctx context.Context) (err error) {
			paths, err = sessionsDescribed(ctx, client, description)
			return err
		}))
		return paths, err
	}
	older, err := list(ctx)
	if rancher.IsForbidden(err) {
		leftBy(err)
		return action(ctx)
	}
	if err != nil {
		return err
	}
	ctx, stop := engine.WithGracePeriod(ctx)
	defer stop()
	outcome := action(ctx)
	present, err := list(ctx)
	for path := range present {
		if !older[path] {
			err = errors.Join(err, remove(ctx, task, client, path))
		}
	}
	if err != nil {
		leftBy(err)
	}
	return outcome
}

// sessionsDescribed returns the paths of the sessions. Where /v3/tokens is closed, an administrator has Kubernetes.
func sessionsDescribed(ctx context.Context, client rancher.Reader, description string) (map[string]bool, error) {
	collection, idPath := tokensPath, []string{"id"}
	tokens, err := client.List(ctx, collection)
	if rancher.IsExtTokenRefused(err) {
		collection, idPath = engine.Management("Token", "").CollectionPath(), []string{"metadata", "name"}
		tokens, err = client.List(ctx, collection)
	}
	paths := map[string]bool{}
	for _, token := range tokens {
		if !token.Bool("isDerived") && token.String("description") == description {
			paths[collection+rancher.Path("/%s", token.String(idPath...))] = true
		}
	}
	return paths, err
}

// endSession logs a user out, after Ctrl-C too.
func endSession(ctx context.Context, task *engine.Task, owner *rancher.Client) {
	ctx, stop := engine.WithGracePeriod(ctx)
	defer stop()
	if err := owner.Logout(ctx); err != nil {
		task.Warn(ctx, "a session of the user is left to expire: "+err.Error())
	}
}
