package manifests

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// recoverStringData puts back a Secret's stringData, which Kubernetes takes but stores only as data.
func recoverStringData(secret rancher.Object, bodies ...rancher.Object) {
	for _, body := range bodies {
		for key := range body.Map("stringData") {
			if text, err := shape.FromBase64(secret.String("data", key)); err == nil && secret.Get("data", key) != nil {
				secret.Set(strings.ToValidUTF8(string(text), "\ufffd"), "stringData", key) // other bytes show as drift
			}
		}
	}
}

// dropStringData removes from a Secret's data what the program no longer has in its stringData. It edits the
// rest there as Kubernetes will, so that the disruptionPolicy sees the change.
func dropStringData(v *manifestView, secret rancher.Object) error {
	declared := rancher.Object(v.Args.Body)
	for key := range v.Live.Map("stringData") {
		if v.Args.isSecret() && declared.Get("stringData", key) == nil && declared.Get("data", key) == nil {
			secret.Delete("data", key)
		} else if text, isText := secret.Get("stringData", key).(string); isText && v.Args.isSecret() && text != v.Live.String("stringData", key) {
			secret.Set(base64.StdEncoding.EncodeToString([]byte(text)), "data", key)
		}
	}
	return nil
}

// quantityKeys are those under which Kubernetes keeps quantities, and writes 0.5 as "500m".
var quantityKeys = []string{"limits", "requests", "hard", "capacity", "max", "min", "default", "defaultRequest", "sizeLimit"}

// maxQuantityLength is far above any real quantity, and keeps the parser from doing big arithmetic.
const maxQuantityLength = 40

// respellQuantities gives each live quantity the declared spelling, where they mean the same.
func respellQuantities(declared, live any, isQuantity bool) any {
	switch live := live.(type) {
	case map[string]any:
		wanted, _ := declared.(map[string]any)
		for key, value := range wanted {
			if live[key] != nil && key != "data" && key != "stringData" {
				live[key] = respellQuantities(value, live[key], isQuantity || slices.Contains(quantityKeys, key))
			}
		}
	case []any:
		wanted, _ := declared.([]any)
		for i := range min(len(wanted), len(live)) {
			live[i] = respellQuantities(wanted[i], live[i], false)
		}
	case string:
		if text := fmt.Sprint(declared); isQuantity && len(text) <= maxQuantityLength && isCanonical(live, text) {
			return declared
		}
	}
	return live
}

func isCanonical(live, declared string) bool {
	quantity, err := resource.ParseQuantity(declared)
	return err == nil && quantity.String() == live
}
