package compat

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

var (
	// credential matches the properties that hold one, by the end of their names.
	credential = regexp.MustCompile(`(?i)(password|passphrase|pass|secret|token|key|keyContents|keyFile|kubeconfig(Content)?|command|manifestUrl|authEncodedJson)$`)

	// public matches those of them that only name a credential, or are its public half.
	public = regexp.MustCompile(strings.Join([]string{
		`(PublicKey(Contents)?|ec2SshKey|kmsKey|ociRegistrySecret|webhookSecret)$`,
		`(Toleration|Taint|Expression|Item|KeyRef) key$`,
		`Token accessKey$`, // the token's ID
	}, "|"))

	// sealedData matches the properties that are credentials because of the kind that has them.
	sealedData = regexp.MustCompile(`:(get)?Secret(V2)? data$`)
)

// TestEveryCredentialIsSecret goes by names, so that it finds a property that nobody thought to mark.
func TestEveryCredentialIsSecret(t *testing.T) {
	found := tally.AtLeast(t, 101, "credentials")
	for owner, properties := range flatten(ourSurface(t)) {
		for name, property := range properties {
			subject := owner + " " + name
			if property.Type == "string" && credential.MatchString(name) && !public.MatchString(subject) || sealedData.MatchString(subject) {
				found.Add(1)
				assert.True(t, property.Secret, "%s is not secret", subject)
			}
		}
	}
}
