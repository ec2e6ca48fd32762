package registration_test

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/stories"
)

type Props = providertest.Props

var (
	anywhere = stories.Anywhere
	custom   = stories.Custom
)
