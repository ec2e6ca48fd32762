package sandbox

import (
	"crypto/rsa"
	"crypto/sha1"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"strconv"
	"strings"
	"time"
)

func parseCertificate(text string) (*x509.Certificate, error) {
	block, _ := pem.Decode([]byte(text))
	if block == nil {
		return nil, badField("InvalidBodyContent", "certs", "failed to decode certificate: not valid pem format")
	}
	return x509.ParseCertificate(block.Bytes)
}

func writeCertificate(in, secret object) error {
	for field, key := range map[string]string{"certs": "tls.crt", "key": "tls.key"} {
		if in[field] != nil {
			branch(secret, "data")[key] = encode(str(in, field))
		}
	}
	_, err := parseCertificate(decode(child(secret, "data")["tls.crt"]))
	return err
}

func readCertificate(data, v object) {
	v["certs"], v["key"] = decode(data["tls.crt"]), decode(data["tls.key"])
	cert, err := parseCertificate(str(v, "certs"))
	if err != nil {
		return
	}
	mergePatch(v, object{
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
