package cases

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"math/big"
	"slices"

	"github.com/stretchr/testify/require"
)

func inBase64(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

// KeyPair returns the inputs `certs` and `key` of a new self-signed certificate.
func KeyPair(s *Stack) Props {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(s.T, err)
	template := &x509.Certificate{SerialNumber: big.NewInt(1), DNSNames: []string{"app.example.com"}}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	require.NoError(s.T, err)
	private, err := x509.MarshalPKCS8PrivateKey(key)
	require.NoError(s.T, err)
	return Props{
		"certs": inBase64(string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}))),
		"key":   inBase64(string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}))),
	}
}

// keystore is not UTF-8.
var keystore = Props{"keystore.jks": inBase64("\xfe\xed\xfe\xed\x00\x02key\xff\x80")}

// namespacedCase is a ConfigMapV2 or SecretV2 with these further inputs.
func namespacedCase(at place, kind, plural string, extra Props) Case {
	return Case{
		Kind: kind, StandardUser: true,
		Declare: func(s *Stack) (Props, Props) {
			object := extra.With(Props{"clusterId": at.cluster, "namespace": at.namespace, "name": s.Name("login")})
			return withMetadata(
				object.With(Props{"data": Props{"username": "checkout", "password": "first-passphrase"}, "binaryData": keystore, "immutable": false}),
				object.With(Props{"data": Props{"password": "second-passphrase"}, "immutable": true}),
			)
		},
		Drift: func(s *Stack, r *Resource) {
			s.Edit(at.path("/api/v1/namespaces/"+at.namespace+"/"+plural+"/"+r.Out().String("name")), Props{"data": Props{"username": "b3RoZXI="}})
		},
		Lookup: func(r *Resource) Props {
			return Props{"clusterId": at.cluster, "namespace": at.namespace, "name": r.Out().String("name")}
		},
	}
}

// projectSecretCases are a Secret, Certificate or Registry for a whole project, and for one namespace.
// Drift is the entry to overwrite.
func projectSecretCases(kind string, content func(*Stack) (first, second Props), drift Props) []Case {
	whole := Case{
		Kind: kind, StandardUser: true,
		Declare: func(s *Stack) (Props, Props) {
			secret := Props{"projectId": s.Create("Project", Props{"clusterId": "local"}).ID, "name": s.Name("login.v1")}
			first, second := content(s)
			return withMetadata(secret.With(first).With(Props{"description": "For checkout"}), secret.With(second))
		},
		Drift: func(s *Stack, r *Resource) {
			s.Edit("/k8s/clusters/local/api/v1/namespaces/"+r.Out().String("storageNamespace")+"/secrets/"+r.Out().String("name"), Props{"data": drift})
		},
		ImportID: func(r *Resource) string { return r.Out().String("projectId") + "." + r.ID },
		Lookup: func(r *Resource) Props {
			return Props{"projectId": r.Out().String("projectId"), "namespaceId": r.Out().String("namespaceId"), "name": r.Out().String("name")}
		},
	}
	single := whole
	single.Variant = "namespaced"
	single.Declare = func(s *Stack) (Props, Props) {
		first, second := whole.Declare(s)
		place := Props{"namespaceId": s.Create("Namespace", Props{"projectId": first["projectId"]}).ID}
		return first.With(place), second.With(place)
	}
	single.ImportID = func(r *Resource) string { return r.Out().String("namespaceId") + "." + whole.ImportID(r) }
	return []Case{whole, single}
}

func kubernetesCases(at place) []Case {
	return []Case{
		namespacedCase(at, "ConfigMapV2", "configmaps", nil),
		namespacedCase(at, "SecretV2", "secrets", Props{"type": "kubernetes.io/basic-auth"}),
		{
			Kind: "StorageClassV2", StandardUser: true,
			Declare: func(s *Stack) (Props, Props) {
				class := Props{
					"clusterId": at.cluster, "name": s.Name("fast"), "k8sProvisioner": "ebs.csi.aws.com", "parameters": Props{"type": "gp3"},
					"reclaimPolicy": "Retain", "volumeBindingMode": "WaitForFirstConsumer",
				}
				return withMetadata(
					class.With(Props{"allowVolumeExpansion": true, "mountOptions": []string{"noatime", "discard"}}),
					class.With(Props{"allowVolumeExpansion": false, "mountOptions": []string{"discard"}}),
				)
			},
			Drift: func(s *Stack, r *Resource) {
				s.Edit(at.path("/apis/storage.k8s.io/v1/storageclasses/"+r.Out().String("name")), Props{"allowVolumeExpansion": false})
			},
			Lookup: func(r *Resource) Props { return Props{"clusterId": at.cluster, "name": r.Out().String("name")} },
		},
	}
}

var data = slices.Concat(
	kubernetesCases(kubePublic),
	projectSecretCases("Secret", func(*Stack) (Props, Props) {
		return Props{"type": "kubernetes.io/basic-auth", "data": Props{"username": inBase64("checkout"), "password": inBase64("first-passphrase")}},
			Props{"type": "kubernetes.io/basic-auth", "data": Props{"password": inBase64("second-passphrase")}}
	}, Props{"password": inBase64("edited")}),
	projectSecretCases("Certificate", func(s *Stack) (Props, Props) { return KeyPair(s), KeyPair(s) }, Props{"tls.key": inBase64("edited")}),
	projectSecretCases("Registry", func(*Stack) (Props, Props) {
		login := Props{"address": "registry.example.com", "username": "robot", "password": "first-passphrase"}
		return Props{"registries": []Props{login, {"address": "mirror.example.com:5000", "username": "reader", "password": "mirror-passphrase"}}},
			Props{"registries": []Props{login.With(Props{"password": "second-passphrase"})}}
	}, Props{".dockerconfigjson": inBase64(`{"auths": {"registry.example.com": {"username": "robot", "password": "edited"}}}`)}),
)
