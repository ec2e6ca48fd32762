package data

import (
	"crypto/rsa"
	"crypto/sha1"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

func parseCertificate(text string) (*x509.Certificate, error) {
	block, _ := pem.Decode([]byte(text))
	if block == nil {
		return nil, core.BadField("InvalidBodyContent", "certs", "failed to decode certificate: not valid pem format")
	}
	return x509.ParseCertificate(block.Bytes)
}

func writeCertificate(in, secret object) error {
	for field, key := range map[string]string{"certs": "tls.crt", "key": "tls.key"} {
		if in[field] != nil {
			tree.Branch(secret, "data")[key] = tree.Encode(tree.Str(in, field))
		}
	}
	_, err := parseCertificate(tree.Decode(tree.Child(secret, "data")["tls.crt"]))
	return err
}

func readCertificate(data, v object) {
	v["certs"], v["key"] = tree.Decode(data["tls.crt"]), tree.Decode(data["tls.key"])
	cert, err := parseCertificate(tree.Str(v, "certs"))
	if err != nil {
		return
	}
	tree.MergePatch(v, object{
		"cn": cert.Subject.CommonName, "issuer": cert.Issuer.CommonName, "algorithm": cert.PublicKeyAlgorithm.String(),
		"issuedAt": cert.NotBefore.Format(time.RFC3339), "expiresAt": cert.NotAfter.Format(time.RFC3339),
		"serialNumber": cert.SerialNumber.String(), "version": strconv.Itoa(cert.Version),
		"subjectAlternativeNames": cert.DNSNames,
		"certFingerprint":         strings.ReplaceAll(fmt.Sprintf("% X", sha1.Sum(cert.Raw)), " ", ":"),
	})
	if key, isRSA := cert.PublicKey.(*rsa.PublicKey); isRSA {
		v["keySize"] = strconv.Itoa(key.Size())
	}
}
