package clusters

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

func registrationTokenType() *core.NormanType {
	return &core.NormanType{
		Name: "clusterRegistrationToken", Kind: kinds.RegistrationTokens, Prefix: "crt-", Root: "spec.", Stateful: true,
		Paths: map[string]string{"clusterId": "spec.clusterName"},
		Write: func(_ *core.Call, _ object, w *core.Write) error {
			w.Namespace = tree.Str(w.Obj, "spec.clusterName")
			return nil
		},
		Read: func(c *core.Call, o, v object) {
			secret := c.Get(kinds.Secrets.At(tree.NamespaceOf(o), tree.Str(o, "status.tokenSecretName")))
			if secret == nil {
				return
			}
			token := tree.Decode(tree.Get(secret, "data.token"))
			for key := range tree.Child(o, "status") {
				if text, isText := v[key].(string); isText {
					v[key] = strings.ReplaceAll(text, "{token}", token)
				}
			}
			v["token"] = token
		},
	}
}

func registrationTokenController() core.Controller {
	return core.Controller{Changed: func(s *core.Server, w *core.Write) { s.Later(func() { fillRegistrationToken(s, w.Ref) }) }}
}

// serverURLController fills in the join commands that were waiting for server-url.
func serverURLController() core.Controller {
	return core.Controller{Changed: func(s *core.Server, w *core.Write) {
		if w.Name == "server-url" {
			RefreshCommands(s, "")
		}
	}}
}

// RefreshCommands rewrites the commands of one cluster, or of all.
func RefreshCommands(s *core.Server, cluster string) {
	for _, o := range s.List(kinds.RegistrationTokens.At(cluster, "")) {
		fillRegistrationToken(s, kinds.RegistrationTokens.All().Of(o))
	}
}

// fillRegistrationToken keeps the token in a secret from Rancher 2.13 on, and in the status before.
func fillRegistrationToken(s *core.Server, r kinds.Ref) {
	s.Edit(r, func(o object) {
		status, token := tree.Branch(o, "status"), "{token}"
		switch {
		case !s.Since(13):
			if status["token"] == nil {
				status["token"] = s.Issue()
			}
			token = tree.Str(status, "token")
		case status["tokenSecretName"] == nil:
			status["tokenSecretName"] = "crt-token-" + r.Name
			s.Ensure(kinds.Secrets.At(r.Namespace, "crt-token-"+r.Name), tree.OwnedBy(o, object{
				"type": "Opaque", "data": object{"token": tree.Encode(s.Issue())},
			}))
			if s.Since(15) {
				status["expiresAt"] = s.Now().Add(s.Minutes("crt-default-ttl-minutes")).Format(time.RFC3339)
			}
		}
		if server := s.Setting("server-url"); server != "" {
			tree.MergePatch(status, joinCommands(s, server, r.Namespace, token))
		}
	})
}

func joinCommands(s *core.Server, server, id, token string) object {
	var unix, windows []string
	for _, v := range tree.Children(s.Get(kinds.Clusters.Named(id)), "spec.agentEnvVars") {
		unix = append(unix, fmt.Sprintf("%s=%q", v["name"], v["value"]))
		windows = append(windows, fmt.Sprintf("$env:%s=%q;", v["name"], v["value"]))
	}
	checksum := sha256.Sum256([]byte(s.Setting("cacerts") + "\n"))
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
