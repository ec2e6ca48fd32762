package server

import (
	"cmp"
	"strings"

	"k8s.io/apimachinery/pkg/util/uuid"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// builtinSettings lists name=default for the settings that people change.
const builtinSettings = `agent-image=rancher/rancher-agent agent-rollout-timeout=300s agent-tls-mode=strict
	auth-password-requirements-description auth-token-max-ttl-minutes=129600 auth-user-info-max-age-seconds=3600
	auth-user-info-resync-cron auth-user-session-idle-ttl-minutes=960 auth-user-session-ttl-minutes=960 cacerts
	cluster-autoscaler-chart-repository crt-default-grace-period-minutes=180 crt-default-ttl-minutes=43200 delete-inactive-user-after
	delete-machine-on-failure-after=0s disable-inactive-user-after engine-install-url eula-agreed first-login=true
	fleet-default-workspace-name=fleet-default helm-max-history=10 hide-local-cluster=false
	imported-cluster-version-management=true ingress-ip-domain=sslip.io k3s-default-version
	k8s-version kubeconfig-default-token-ttl-minutes=43200 kubeconfig-generate-token=true password-min-length=12
	rke2-default-version server-image=rancher/rancher server-version=dev
	system-catalog=external system-default-registry system-default-registry-pull-secrets tls-min-version=1.2
	ui-banner-dark ui-banner-footer ui-banner-header ui-banner-light ui-banner-login-consent ui-banners={} ui-brand
	ui-community-links=true ui-custom-links ui-default-landing=vue ui-favicon ui-feedback-form ui-issues ui-link-color
	ui-logo-dark ui-logo-light ui-offline-preferred=dynamic ui-performance ui-pl=rancher ui-preferred=vue
	ui-primary-color ui-theme user-last-login-default user-retention-cron user-retention-dry-run=false whitelist-domain`

func seedSettings(s *core.Server) {
	values := map[string]string{
		"cacerts": strings.TrimSpace(s.CACert), "server-version": s.Options.Version,
		"k3s-default-version": "1.34.3+k3s1", "rke2-default-version": "1.34.3+rke2r1",
	}
	if !s.Options.FirstLogin {
		values["first-login"] = "false"
	}
	for word := range strings.FieldsSeq(builtinSettings) {
		name, initial, _ := strings.Cut(word, "=")
		setting := object{"default": initial, "value": values[name], "customized": false, "source": ""}
		if name == "server-version" {
			setting["source"] = "env"
		}
		s.Install(kinds.Settings.Named(name), setting)
	}
}

// seedOwnSettings stores the settings in which one server differs from the next.
func seedOwnSettings(s *core.Server) {
	install := func(name, value string) {
		s.Install(kinds.Settings.Named(name), object{"default": "", "value": value, "customized": false, "source": ""})
	}
	install("install-uuid", string(uuid.NewUUID())) // Rancher, pkg/data/dashboard/setting.go.
	if s.Options.FirstLogin {
		install("server-url", "")
	} else {
		install("server-url", s.Origin)
	}
}

func settingType() *core.NormanType {
	return &core.NormanType{
		Name: "setting", Kind: kinds.Settings,
		Read: func(_ *core.Call, o, v object) {
			v["value"], v["customized"], v["source"] = cmp.Or(tree.Str(o, "value"), tree.Str(o, "default")), false, "default"
			if tree.Str(o, "value") != "" {
				v["customized"], v["source"] = true, cmp.Or(tree.Str(o, "source"), "db")
			}
		},
		Write: func(_ *core.Call, in object, w *core.Write) error {
			switch {
			case w.Old["source"] == "env":
				return core.Refuse(405, "MethodNotAllow", "%s is readOnly because its value is from environment variable", w.Name)
			case w.Name == "cacerts":
				return core.Refuse(405, "MethodNotAllow", "%s is readOnly", w.Name)
			case in["value"] == nil:
				return core.Refuse(500, "ServerError", "value not string")
			}
			return nil
		},
	}
}

func publicSetting(c *core.Call) (core.Answer, error) {
	return core.OK(c.View(c.Type("setting"), c.Get(kinds.Settings.Named(c.Path[2]))))
}

func rancherVersion(c *core.Call) (core.Answer, error) {
	return core.OK(object{"Version": c.Options.Version, "GitCommit": "sandbox", "RancherPrime": "false"})
}
