package sandbox

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"time"
)

func registrationTokenType() *normanType {
	return &normanType{
		name: "clusterRegistrationToken", kind: registrationTokens, prefix: "crt-", root: "spec.", stateful: true,
		paths: map[string]string{"clusterId": "spec.clusterName"},
		write: func(_ *call, _ object, w *write) error { w.namespace = str(w.obj, "spec.clusterName"); return nil },
		read: func(c *call, o, v object) {
			secret := c.get(secrets.at(namespaceOf(o), str(o, "status.tokenSecretName")))
			if secret == nil {
				return
			}
			token := decode(get(secret, "data.token"))
			for key := range child(o, "status") {
				if text, isText := v[key].(string); isText {
					v[key] = strings.ReplaceAll(text, "{token}", token)
				}
			}
			v["token"] = token
		},
	}
}

func registrationTokenController() controller {
	return controller{changed: func(s *Server, w *write) { s.later(func() { s.fillRegistrationToken(w.ref) }) }}
}

// refreshCommands rewrites the commands of one cluster, or of all.
func (s *Server) refreshCommands(cluster string) {
	for _, o := range s.list(registrationTokens.at(cluster, "")) {
		s.fillRegistrationToken(registrationTokens.all().of(o))
	}
}

// fillRegistrationToken keeps the token in a secret from Rancher 2.13 on, and in the status before.
func (s *Server) fillRegistrationToken(r ref) {
	s.edit(r, func(o object) {
		status, token := branch(o, "status"), "{token}"
		switch {
		case !s.since(13):
			if status["token"] == nil {
				status["token"] = s.issue()
			}
			token = str(status, "token")
		case status["tokenSecretName"] == nil:
			status["tokenSecretName"] = "crt-token-" + r.name
			s.ensure(secrets.at(r.namespace, "crt-token-"+r.name), ownedBy(o, object{
				"type": "Opaque", "data": object{"token": encode(s.issue())},
			}))
			if s.since(15) {
				status["expiresAt"] = s.now().Add(s.minutes("crt-default-ttl-minutes")).Format(time.RFC3339)
			}
		}
		if server := s.setting("server-url"); server != "" {
			mergePatch(status, s.joinCommands(server, r.namespace, token))
		}
	})
}

func (s *Server) joinCommands(server, id, token string) object {
	var unix, windows []string
	for _, v := range children(s.get(clusters.named(id)), "spec.agentEnvVars") {
		unix = append(unix, fmt.Sprintf("%s=%q", v["name"], v["value"]))
		windows = append(windows, fmt.Sprintf("$env:%s=%q;", v["name"], v["value"]))
	}
	checksum := sha256.Sum256([]byte(s.setting("cacerts") + "\n"))
	manifest := fmt.Sprintf("%s/v3/import/%s_%s.yaml", server, token, id)
	node := func(curl string) string {
		return fmt.Sprintf("%s %s -fL %s/system-agent-install.sh | sudo %[1]s sh -s - --server %[3]s "+
			"--label 'cattle.io/os=linux' --token %s --ca-checksum %x", strings.Join(unix, " "), curl, server, token, checksum)
	}
	windowsNode := func(curl string) string {
		return fmt.Sprintf("%s %s -fL %s/wins-agent-install.ps1 -o install.ps1; Set-ExecutionPolicy Bypass -Scope Process "+
			"-Force; ./install.ps1 -Server %[3]s -Label 'cattle.io/os=windows' -Token %s -Worker -CaChecksum %x",
			strings.Join(windows, " "), curl, server, token, checksum)
	}
	return object{
		"manifestUrl": manifest, "command": "kubectl apply -f " + manifest,
		"insecureCommand": "curl --insecure -sfL " + manifest + " | kubectl apply -f -",
		"nodeCommand":     node("curl"), "insecureNodeCommand": node("curl --insecure"),
		"windowsNodeCommand": windowsNode("curl.exe"), "insecureWindowsNodeCommand": windowsNode("curl.exe --insecure"),
	}
}
