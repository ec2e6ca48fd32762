package redact

import (
	"encoding/base64"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestASecretIsBlankedHoweverAServerQuotesIt(t *testing.T) {
	inBase64 := func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }
	secrets := []string{"made-up-passphrase-1234", "two\n\"lines\" <b>", "yes", inBase64("given in base64")}
	for message, want := range map[string]string{
		"refused made-up-passphrase-1234":                       "refused [secret]",
		"refused made-up-passph...":                             "refused [secret]...",
		"data: " + inBase64("made-up-passphrase-1234"):          "data: [secret]",
		"data: " + inBase64(`{"a": "made-up-passphrase-1234"}`): "data: [secret]",
		"sent as given in base64":                               "sent as [secret]",
		`Go "two\n\"lines\" <b>"`:                               `Go "[secret]"`,
		`JSON "two\n\"lines\" \u003cb\u003e"`:                   `JSON "[secret]"`,
		`one line: two "lines" <b>`:                             "one line: [secret]",
		"yes, fleet-default/production is kept":                 "yes, fleet-default/production is kept",
	} {
		require.Equal(t, want, Text(message, secrets...))
	}
}
