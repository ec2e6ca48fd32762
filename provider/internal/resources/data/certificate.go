package data

import (
	"cmp"
	"context"
	"crypto/tls"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/disruption"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

const tlsType = "kubernetes.io/tls"

// CertificateArgs declares a TLS certificate in a project.
type CertificateArgs struct {
	InProject
	// Certs is the certificate, followed by its chain: PEM, encoded in base64.
	Certs string `pulumi:"certs" wire:"data[tls.crt],encodedpem"`
	// Key is the certificate's private key: PEM, encoded in base64.
	Key string `pulumi:"key" provider:"secret" wire:"data[tls.key],encodedpem"`
}

// CertificateState is a project's certificate as Rancher holds it.
type CertificateState struct {
	CertificateArgs
	Stored
}

// Certificate is a TLS secret in every namespace of a project, or in one of them.
var Certificate = engine.Resource[CertificateArgs, CertificateState]{
	Name:     "Certificate",
	ID:       inProjectID,
	Import:   inProjectImport,
	Unique:   inProjectUnique,
	API:      inProjectAPI[CertificateState],
	Lookup:   inProjectLookup("key"),
	Validate: validateCertificate,
	ToWire:   writeCertificate,
	Needs:    storageIsKnown[CertificateArgs, CertificateState](),
	Read:     readInProject[CertificateArgs, CertificateState](tlsType),
	Feeds:    disruption.FeedsOfObject[CertificateArgs, CertificateState],
}

// validateCertificate refuses a pair that nothing could serve, which Kubernetes would store without a word.
func validateCertificate(_ context.Context, check *engine.Check[CertificateArgs]) {
	validateProject(check)
	if !check.Known("certs", "key") || !check.Changed("certs", "key") {
		return
	}
	certs, _ := shape.DecodePEM(check.Args.Certs) // the codec has checked both
	key, _ := shape.DecodePEM(check.Args.Key)
	if _, err := tls.X509KeyPair(certs, key); err != nil {
		check.Fail("certs", "is not a certificate that goes with key: %s", strings.TrimPrefix(err.Error(), "tls: "))
	}
}

// certificateSummary names the annotations in which Norman describes a certificate that it stored.
var certificateSummary = []string{
	"algorithm", "certFingerprint", "cn", "expiresAt", "issuedAt", "issuer", "keySize", "serialNumber", "subjectAlternativeNames", "version",
}

func writeCertificate(v *engine.View[CertificateArgs, CertificateState], secret rancher.Object) error {
	secret["type"] = tlsType
	if secret.String("data", "tls.crt") != v.Live.String("data", "tls.crt") {
		for _, name := range certificateSummary {
			secret.Delete("metadata", "annotations", "field.cattle.io/"+name)
		}
	}
	return cmp.Or(checkType(v.Live, tlsType), markProject(v, secret))
}
