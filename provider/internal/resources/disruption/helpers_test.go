package disruption_test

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
	servers = stories.Servers
	workers = stories.Workers
	version = stories.Version
	newer   = stories.Newer
)

var (
	livePools  = stories.LivePools
	resize     = stories.Resize
	awaitOwner = stories.AwaitOwner
	realPools  = stories.RealPools
	anywhere   = stories.Anywhere
	onSandbox  = stories.OnSandbox
	inFakeTime = stories.InFakeTime
	asEachUser = stories.AsEachUser
	edited     = stories.Edited
	custom     = stories.Custom
	pool       = stories.Pool
	withPools  = stories.WithPools
	pathOf     = stories.PathOf
	specOf     = stories.SpecOf
	unknown    = providertest.Unknown
)
