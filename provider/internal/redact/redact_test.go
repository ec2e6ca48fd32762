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

func TestAnIDStaysReadableInsideASecret(t *testing.T) {
	kubeconfig := "server: https://rancher.example.com/k8s/clusters/c-m-bq7xw2lp\ntoken: kubeconfig-u-b4qkhsnlizx7k2p:madeupmadeupmadeup\nname: payments-production"
	filter := Filter{
		Secrets: []string{kubeconfig, "https://rancher.example.com/v3/import/madeupjointoken/c-m-bq7xw2lp", "checkout", "payments-production-2024", "token-12345"},
		IDs:     []string{"payments-production", "local.shop/checkout-login", ""},
	}
	for message, want := range map[string]string{
		"the cluster c-m-bq7xw2lp is away":                "the cluster c-m-bq7xw2lp is away",
		"GET /k8s/clusters/c-m-bq7xw2lp":                  "GET /k8s/clusters/c-m-bq7xw2lp",
		"payments-production is taken":                    "payments-production is taken",
		"kubeconfig-u-b4qkhsnlizx7k2p:madeupmadeupmadeup": "kubeconfig-u-b4qkhsnlizx7k2p:[secret]",
		"GET /v3/import/madeupjointoken/c-m-bq7xw2lp":     "GET /v3/import/[secret]/c-m-bq7xw2lp",
		"local.shop/checkout-login refuses checkout":      "local.shop/checkout-login refuses [secret]",
		"refused payments-production-2024":                "refused [secret]",
		"a password that looks like an ID: token-12345":   "a password that looks like an ID: [secret]",
	} {
		require.Equal(t, want, filter.Text(message))
	}
}
