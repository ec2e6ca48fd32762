// Package server plays settings, features and what a server says of itself.
package server

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

type object = tree.Object

// Domain returns what this package adds to a server.
func Domain() core.Domain {
	return core.Domain{
		Kinds: map[*kinds.Kind]core.Controller{kinds.Settings: {}, kinds.Features: {}},
		Types: []*core.NormanType{settingType(), featureType()},
		Public: map[string]core.Handler{
			"ping":                        func(*core.Call) (core.Answer, error) { return core.OK("pong") },
			"healthz":                     func(*core.Call) (core.Answer, error) { return core.OK("ok") },
			"cacerts":                     func(c *core.Call) (core.Answer, error) { return core.OK(c.Setting("cacerts")) },
			"rancherversion":              rancherVersion,
			"GET v3/settings/first-login": publicSetting,
			"GET v3/settings/cacerts":     publicSetting,
		},
		Stock: func(s *core.Server) {
			seedSettings(s)
			seedFeatures(s)
		},
		Seed: seedOwnSettings,
	}
}
