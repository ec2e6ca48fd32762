package sandbox

import "strconv"

const oidcSecrets = "cattle-oidc-client-secrets"

func oidcClientType() *normanType {
	return &normanType{name: "oidcClient", kind: oidcClients, prefix: "oc-", root: "spec.", stateful: true}
}

// oidcClientController gives a new client its ID and first secret, if the feature is on.
func oidcClientController() controller {
	return controller{changed: func(s *Server, w *write) {
		s.later(func() {
			s.edit(w.ref, func(o object) {
				if str(o, "status.clientID") != "" || !s.feature("oidc-provider") {
					return
				}
				id, secret := "client-"+random(10), s.issue()
				o["status"] = object{"clientID": id, "clientSecrets": object{"client-secret-1": object{
					"createdAt": strconv.FormatInt(s.now().Unix(), 10), "lastFiveCharacters": secret[len(secret)-5:],
				}}}
				s.ensure(secrets.at(oidcSecrets, id), ownedBy(o, object{
					"type": "Opaque", "data": object{"client-secret-1": encode("secret-" + secret)},
				}))
			})
		})
	}}
}
