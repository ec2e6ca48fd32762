package core

import (
	"cmp"
	"strconv"
	"time"

	"github.com/blang/semver"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// Since reports whether the server is Rancher 2.<minor> or later.
func (s *Server) Since(minor uint64) bool {
	v, err := semver.ParseTolerant(s.Options.Version)
	return err != nil || v.Major > 2 || v.Minor >= minor
}

// Feature reports whether a feature is on.
func (s *Server) Feature(name string) bool {
	o := s.Get(kinds.Features.Named(name))
	if tree.Get(o, "spec.value") != nil {
		return tree.Flag(o, "spec.value")
	}
	return tree.Flag(o, "status.default")
}

// Setting returns the value in force.
func (s *Server) Setting(name string) string {
	o := s.Get(kinds.Settings.Named(name))
	return cmp.Or(tree.Str(o, "value"), tree.Str(o, "default"))
}

// Minutes returns a setting that counts minutes.
func (s *Server) Minutes(setting string) time.Duration {
	n, _ := strconv.Atoi(s.Setting(setting))
	return time.Duration(n) * time.Minute
}

// ServerURL returns the address that agents and kubeconfigs are given.
func (s *Server) ServerURL() string { return cmp.Or(s.Setting("server-url"), s.Origin) }
