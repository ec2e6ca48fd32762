package clusters_test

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
	version   = stories.Version
	newer     = stories.Newer
	authority = stories.Authority
)

var (
	livePools     = stories.LivePools
	resize        = stories.Resize
	awaitOwner    = stories.AwaitOwner
	unready       = stories.Unready
	realPools     = stories.RealPools
	anywhere      = stories.Anywhere
	onSandbox     = stories.OnSandbox
	asEachUser    = stories.AsEachUser
	inFakeTime    = stories.InFakeTime
	edited        = stories.Edited
	custom        = stories.Custom
	pool          = stories.Pool
	withPools     = stories.WithPools
	pathOf        = stories.PathOf
	specOf        = stories.SpecOf
	awaitObject   = stories.AwaitObject
	settle        = stories.Settle
	mustStayClean = stories.MustStayClean
	tokensFor     = stories.TokensFor
	unknown       = providertest.Unknown
)
