package tokens_test

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/stories"
)

type (
	Props    = providertest.Props
	Stack    = providertest.Stack
	Resource = providertest.Resource
)

const (
	authority   = stories.Authority
	password    = stories.Password
	newPassword = stories.NewPassword
)

var (
	anywhere      = stories.Anywhere
	onSandbox     = stories.OnSandbox
	custom        = stories.Custom
	withPools     = stories.WithPools
	mustStayClean = stories.MustStayClean
	tokensFor     = stories.TokensFor
	newUser       = stories.NewUser
	soon          = stories.Soon
	logsIn        = stories.LogsIn
	works         = stories.Works
)
