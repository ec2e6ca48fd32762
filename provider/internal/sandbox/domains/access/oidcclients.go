package access

import (
	"strconv"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

const oidcSecrets = "cattle-oidc-client-secrets"

func oidcClientType() *core.NormanType {
	return &core.NormanType{Name: "oidcClient", Kind: oidcClients, Prefix: "oc-", Root: "spec.", Stateful: true}
}

// oidcClientController gives a new client its ID and first secret, if the feature is on.
func oidcClientController() core.Controller {
	return core.Controller{Changed: func(s *core.Server, w *core.Write) {
		s.Later(func() {
			s.Edit(w.Ref, func(o object) {
				if tree.Str(o, "status.clientID") != "" || !s.Feature("oidc-provider") {
					return
				}
				id, secret := "client-"+tree.Random(10), s.Issue()
				o["status"] = object{"clientID": id, "clientSecrets": object{"client-secret-1": object{
					"createdAt": strconv.FormatInt(s.Now().Unix(), 10), "lastFiveCharacters": secret[len(secret)-5:],
				}}}
				s.Ensure(kinds.Secrets.At(oidcSecrets, id), tree.OwnedBy(o, object{
					"type": "Opaque", "data": object{"client-secret-1": tree.Encode("secret-" + secret)},
				}))
			})
		})
	}}
}
