package access_test

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/stories"
)

type Props = providertest.Props

const (
	password    = stories.Password
	newPassword = stories.NewPassword
)

var (
	newUser = stories.NewUser
	soon    = stories.Soon
	logsIn  = stories.LogsIn
)
