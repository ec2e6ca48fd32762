package data

import (
	"context"
	"encoding/base64"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// replaceImmutable plans what Kubernetes refuses to do to an immutable object as a replacement.
func replaceImmutable[A, S any](plan *engine.Plan[A, S], immutable bool) {
	for _, name := range lockedInputs {
		if immutable && plan.Changed(name) {
			plan.Replace(name)
		}
	}
}

var lockedInputs = []string{"data", "binaryData", "immutable"}

// validateKeys applies Kubernetes' rules for the keys of `data` and `binaryData`.
func validateKeys[A any](_ context.Context, check *engine.Check[A]) {
	seen := map[string]bool{}
	for _, name := range []string{"data", "binaryData"} {
		entries := check.Inputs.Get(name)
		if !entries.IsMap() {
			continue
		}
		for key := range entries.AsMap().AllStable {
			for _, rule := range validation.IsConfigMapKey(key) {
				check.Fail(name, "%q is not a valid key: %s", key, rule)
			}
			if seen[key] {
				check.Fail(name, "%q is a key of data too", key)
			}
			seen[key] = true
		}
	}
}

// A secret has one map of bytes on the wire, and Pulumi carries only text. The steps below show the entries that
// are not text, or are declared as bytes, in a map `binaryData` that Kubernetes never sees.

type secretView = engine.View[SecretV2Args, SecretV2State]

// asText is what an earlier import made of an entry. Programs may still declare that.
func asText(content []byte) string {
	return strings.ToValidUTF8(string(content), string(utf8.RuneError))
}

func showBinaryData(v *secretView, secret rancher.Object) {
	binary := map[string]any{}
	for key := range secret.Map("data") {
		encoded := secret.String("data", key)
		content, _ := shape.FromBase64(encoded) // Kubernetes wrote it
		_, isBinary := v.Args.BinaryData[key]
		_, wasBinary := v.OldArgs.BinaryData[key]
		if isBinary || wasBinary || !utf8.Valid(content) {
			binary[key] = encoded
		}
		if _, isText := v.Args.Data[key]; isText && !utf8.Valid(content) {
			// While it reads as declared it stays out of every patch, and so keeps its bytes.
			secret.Set(base64.StdEncoding.EncodeToString([]byte(asText(content))), "data", key)
		}
	}
	if len(binary) > 0 {
		secret["binaryData"] = binary
	}
}

func writeBinaryData(v *secretView, secret rancher.Object) error {
	wanted := secret.Map("binaryData")
	for key := range v.Live.Map("binaryData") {
		if _, isText := v.Args.Data[key]; !isText && wanted[key] == nil {
			secret.Delete("data", key)
		}
	}
	for key := range v.Args.BinaryData {
		if wanted[key] != nil {
			secret.Set(wanted[key], "data", key)
		}
	}
	delete(secret, "binaryData")
	if shown := v.Live.Get("binaryData"); shown != nil {
		secret["binaryData"] = shown // unchanged, and so not sent
	}
	return nil
}

// refuseDamagedText stops a replacement that would write an entry's asText, and delete the only copy of its bytes.
func refuseDamagedText(ctx context.Context, check *engine.Check[SecretV2Args]) {
	suspects := slices.DeleteFunc(slices.Sorted(maps.Keys(check.Args.Data)), func(key string) bool {
		return !strings.ContainsRune(check.Args.Data[key], utf8.RuneError)
	})
	old := check.OldArgs
	replaces := check.Changed("clusterId", "namespace", "name", "type") || old.Immutable && check.Changed(lockedInputs...)
	if check.IsNew() {
		old = check.Args // a forced replacement is checked as a new resource
	}
	if len(suspects) == 0 || !replaces || check.Session.Client == nil || check.IsNew() && !check.Known("clusterId", "namespace", "name") {
		return
	}
	live, err := check.Session.Client.Get(ctx, old.api("Secret").ObjectPath())
	for _, key := range suspects {
		content, _ := shape.FromBase64(live.String("data", key))
		switch text := check.Args.Data[key]; {
		case err == nil && !utf8.Valid(content) && asText(content) == text:
			check.Fail("data", "the entry %q has U+FFFD where the secret has bytes that are not UTF-8, which a new secret would lose. "+
				"Move it to binaryData: `pulumi refresh` puts the bytes in the output of that name", key)
		case err != nil && !rancher.IsNotFound(err) && !check.IsNew() && old.Data[key] == text:
			check.Fail("data", "the entry %q has U+FFFD, and the secret cannot be read to see whether that stands for other bytes: %v", key, err)
		}
	}
}
