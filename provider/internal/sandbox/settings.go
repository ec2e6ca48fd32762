package sandbox

import (
	"cmp"
	"strconv"
	"strings"
	"time"
)

// builtinSettings lists name=default for the settings that people change.
const builtinSettings = `agent-image=rancher/rancher-agent agent-rollout-timeout=300s agent-tls-mode=strict
	auth-password-requirements-description auth-token-max-ttl-minutes=129600 auth-user-info-max-age-seconds=3600
	auth-user-info-resync-cron auth-user-session-idle-ttl-minutes=960 auth-user-session-ttl-minutes=960 cacerts
	crt-default-grace-period-minutes=180 crt-default-ttl-minutes=43200 delete-inactive-user-after
	delete-machine-on-failure-after=0s disable-inactive-user-after engine-install-url eula-agreed first-login=true
	fleet-default-workspace-name=fleet-default helm-max-history=10 hide-local-cluster=false
	imported-cluster-version-management=true ingress-ip-domain=sslip.io install-uuid k3s-default-version
	k8s-version kubeconfig-default-token-ttl-minutes=43200 kubeconfig-generate-token=true password-min-length=12
	rke2-default-version server-image=rancher/rancher server-version=dev
	system-catalog=external system-default-registry system-default-registry-pull-secrets tls-min-version=1.2
	ui-banner-dark ui-banner-footer ui-banner-header ui-banner-light ui-banner-login-consent ui-banners={} ui-brand
	ui-community-links=true ui-custom-links ui-default-landing=vue ui-favicon ui-feedback-form ui-issues ui-link-color
	ui-logo-dark ui-logo-light ui-offline-preferred=dynamic ui-performance ui-pl=rancher ui-preferred=vue
	ui-primary-color ui-theme user-last-login-default user-retention-cron user-retention-dry-run=false whitelist-domain`

func (s *Server) seedSettings() {
	values := map[string]string{
		"cacerts": strings.TrimSpace(s.CACert), "server-version": s.options.Version,
		"k3s-default-version": "1.34.3+k3s1", "rke2-default-version": "1.34.3+rke2r1",
	}
	if !s.options.FirstLogin {
		values["first-login"] = "false"
	}
	for word := range strings.FieldsSeq(builtinSettings) {
		name, initial, _ := strings.Cut(word, "=")
		setting := object{"default": initial, "value": values[name], "customized": false, "source": ""}
		if name == "server-version" {
			setting["source"] = "env"
		}
		s.install(settings.named(name), setting)
	}
}

func (s *Server) seedServerURL() {
	setting := object{"default": "", "value": s.origin, "customized": false, "source": ""}
	if s.options.FirstLogin {
		setting["value"] = ""
	}
	s.install(settings.named("server-url"), setting)
}

func settingType() *normanType {
	return &normanType{
		name: "setting", kind: settings,
		read: func(_ *call, o, v object) {
			v["value"], v["customized"], v["source"] = cmp.Or(str(o, "value"), str(o, "default")), false, "default"
			if str(o, "value") != "" {
				v["customized"], v["source"] = true, cmp.Or(str(o, "source"), "db")
			}
		},
		write: func(_ *call, in object, w *write) error {
			switch {
			case w.old["source"] == "env":
				return refuse(405, "MethodNotAllow", "%s is readOnly because its value is from environment variable", w.name)
			case w.name == "cacerts":
				return refuse(405, "MethodNotAllow", "%s is readOnly", w.name)
			case in["value"] == nil:
				return refuse(500, "ServerError", "value not string")
			}
			return nil
		},
	}
}

// settingController fills in the join commands that were waiting for server-url.
func settingController() controller {
	return controller{changed: func(s *Server, w *write) {
		if w.name == "server-url" {
			s.refreshCommands("")
		}
	}}
}

// setting returns the value in force.
func (s *Server) setting(name string) string {
	o := s.get(settings.named(name))
	return cmp.Or(str(o, "value"), str(o, "default"))
}

func (s *Server) minutes(setting string) time.Duration {
	n, _ := strconv.Atoi(s.setting(setting))
	return time.Duration(n) * time.Minute
}
