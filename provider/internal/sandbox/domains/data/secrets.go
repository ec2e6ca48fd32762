package data

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// The rules are those of Kubernetes' pkg/apis/core/validation/validation.go. Package realtest holds them to a real server.

const maxDataBytes = 1 << 20

func secretController() core.Controller {
	return core.Controller{
		Admit: admitSecret,
		Changed: func(s *core.Server, w *core.Write) {
			if w.Obj["type"] == "provisioning.cattle.io/cloud-credential" || w.Namespace == kinds.GlobalData {
				s.GrantCreator(w)
			}
		},
	}
}

func admitSecret(_ *core.Server, w *core.Write) error {
	texts, textErr := readData(w, "stringData", false)
	data, err := readData(w, "data", true)
	if err := cmp.Or(err, textErr); err != nil {
		return err
	}
	for key, text := range texts {
		data[key], tree.Branch(w.Obj, "data")[key] = text, tree.Encode(text)
	}
	delete(w.Obj, "stringData")
	if tree.Str(w.Obj, "type") == "" {
		w.Obj["type"] = "Opaque"
	}
	if w.Obj["type"] == "provisioning.cattle.io/cloud-credential" {
		core.StampCreator(w)
	}
	return cmp.Or(core.Unchanged(w, "field is immutable", "type"), checkData(w, data, "data"), checkKeysOfType(w, data))
}

func admitConfigMap(_ *core.Server, w *core.Write) error {
	data, err := readData(w, "data", false)
	binary, binaryErr := readData(w, "binaryData", true)
	if err := cmp.Or(err, binaryErr); err != nil {
		return err
	}
	for key, content := range binary {
		if _, twice := data[key]; twice {
			return core.Invalid(w.Ref, "data["+key+"]", fmt.Sprintf("Invalid value: %q: duplicate of key present in binaryData", key))
		}
		data[key] = content
	}
	return checkData(w, data, "[]")
}

// readData returns the contents that a field holds, and drops the field if it is empty.
func readData(w *core.Write, field string, inBase64 bool) (map[string]string, error) {
	data := map[string]string{}
	for key, value := range tree.Child(w.Obj, field) {
		text, isText := value.(string)
		if !isText && value != nil {
			return nil, undecodable(w, "json: cannot unmarshal a value into Go struct field "+w.Kind.Name+"."+field+" of type string")
		}
		if inBase64 {
			content, err := base64.StdEncoding.DecodeString(text)
			if err != nil {
				return nil, undecodable(w, err.Error())
			}
			text = string(content)
		}
		data[key] = text
	}
	if len(data) == 0 {
		delete(w.Obj, field)
	}
	return data, nil
}

// undecodable refuses a body that does not fit its type. The refusal of a patch quotes the whole object.
func undecodable(w *core.Write, problem string) error {
	if w.Old != nil {
		return core.Invalid(w.Ref, "patch", fmt.Sprintf("Invalid value: %q: %s", tree.ToJSON(w.Obj), problem))
	}
	return core.Refuse(400, "BadRequest", `%s in version "v1" cannot be handled as a %[1]s: %s`, w.Kind.Name, problem)
}

// checkData guards the keys and the size of a secret or config map, and the data of an immutable one.
func checkData(w *core.Write, data map[string]string, blamedForSize string) error {
	if tree.Flag(w.Old, "immutable") {
		if err := core.Unchanged(w, "field is immutable when `immutable` is set", "immutable", "data", "binaryData"); err != nil {
			return err
		}
	}
	size := 0
	for _, key := range slices.Sorted(maps.Keys(data)) {
		if problems := validation.IsConfigMapKey(key); len(problems) > 0 {
			return core.Invalid(w.Ref, "data["+key+"]", fmt.Sprintf("Invalid value: %q: %s", key, problems[0]))
		}
		size += len(data[key])
	}
	if size > maxDataBytes {
		return core.Invalid(w.Ref, blamedForSize, fmt.Sprintf("Too long: may not be more than %d bytes", maxDataBytes))
	}
	return nil
}

func checkKeysOfType(w *core.Write, data map[string]string) error {
	has := func(key string) bool { _, found := data[key]; return found }
	need := func(key string, met bool) error {
		if met {
			return nil
		}
		return core.Invalid(w.Ref, "data["+key+"]", "Required value")
	}
	switch w.Obj["type"] {
	case "kubernetes.io/basic-auth":
		return need("username", has("username") || has("password"))
	case "kubernetes.io/ssh-auth":
		return need("ssh-privatekey", data["ssh-privatekey"] != "")
	case "kubernetes.io/tls":
		return cmp.Or(need("tls.crt", has("tls.crt")), need("tls.key", has("tls.key")))
	case "kubernetes.io/dockerconfigjson":
		const key = ".dockerconfigjson"
		if err := json.Unmarshal([]byte(data[key]), &object{}); err != nil && has(key) {
			return core.Invalid(w.Ref, "data["+key+"]", `Invalid value: "<secret contents redacted>": `+err.Error())
		}
		return need(key, has(key))
	}
	return nil
}
