package server

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

const (
	usersPath = "/v3/users"
	adminName = "admin"
	// stockPassword is the bootstrap password of a Rancher that was installed without one.
	stockPassword = "admin"
	// adminWait is how long a server that nobody has logged in to may take to create its admin.
	adminWait = 10 * time.Second
)

// signIn makes the operation act as the admin: by its token, or else in a session that signOut ends.
func signIn(ctx context.Context, op *bootstrapOp) (admin rancher.Object, err error) {
	if op.Stored().Token != "" {
		op.ActAs(op.Client.WithToken(op.Stored().Token))
		if admin, err = findAdmin(ctx, op); !rancher.IsUnauthorized(err) {
			return admin, err
		}
		op.State.markExpired()
	}
	giveUp := time.Now().Add(adminWait)
	err = op.Wait(ctx, func(ctx context.Context) (await.Status, error) {
		err := logIn(ctx, op)
		if errors.Is(err, errNoPasswordFits) && time.Now().Before(giveUp) && awaitsFirstLogin(ctx, op.Client) {
			return await.Pending("waiting for Rancher to accept the initial password"), nil
		}
		return await.Done, err
	})
	if err != nil {
		return nil, err
	}
	return findAdmin(ctx, op)
}

var errNoPasswordFits = errors.New("the admin's login was refused with every password known: " +
	"set initialPassword to the server's bootstrap password, or to the admin's present one")

// logIn tries each password that the admin may have, whichever step an earlier run stopped at.
func logIn(ctx context.Context, op *bootstrapOp) error {
	passwords := []string{op.Stored().CurrentPassword, op.Stored().Password, op.Args.InitialPassword, op.Args.Password}
	if op.Args.InitialPassword == "" {
		passwords = append(passwords, stockPassword)
	}
	for i, password := range passwords {
		if password == "" || slices.Contains(passwords[:i], password) {
			continue
		}
		lasting, stop := engine.WithGracePeriod(ctx) // so that Ctrl-C leaves no session behind
		session, err := op.Client.Login(lasting, adminName, password)
		stop()
		if err == nil {
			op.ActAs(session)
			op.State.CurrentPassword = password
		}
		if !rancher.IsUnauthorized(err) {
			return err
		}
	}
	return errNoPasswordFits
}

func awaitsFirstLogin(ctx context.Context, client *rancher.Client) bool {
	setting, err := client.WithToken("").Get(rancher.WithoutRetry(ctx), settingPath(firstLoginSetting))
	return err == nil && cmp.Or(setting.String("value"), setting.String("default")) == "true"
}

func findAdmin(ctx context.Context, op *bootstrapOp) (admin rancher.Object, err error) {
	var users []rancher.Object
	err = op.Wait(ctx, await.Success(func(ctx context.Context) (err error) {
		users, err = op.Client.List(ctx, usersPath+"?username="+adminName)
		return err
	}))
	if admin = rancher.Find(users, adminName, "username"); admin != nil {
		return admin, nil
	}
	return nil, cmp.Or(err, errors.New("the server lists no user named admin"))
}

// signOut ends the session that signIn began, if it began one.
func signOut(ctx context.Context, op *bootstrapOp) {
	if op.Client == op.Session.Client {
		return
	}
	ctx, stop := engine.WithGracePeriod(ctx)
	defer stop()
	if token, _ := op.Client.Token(ctx); token == op.Stored().Token {
		return
	}
	if err := op.Client.Logout(ctx); err != nil {
		op.Warn(ctx, "a session of the admin stays open until it expires: "+err.Error())
	}
}
