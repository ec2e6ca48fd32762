//go:build real

package realtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"
	"regexp"
	"strings"

	jsonpatch "github.com/evanphx/json-patch/v5"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

var customPath = regexp.MustCompile(`^(/k8s/clusters/[^/]+/apis/([^/]+)/[^/]+/(?:namespaces/[^/]+/)?([^/?]+))/?([^/?]*)(?:\?.*)?$`)

// A replay puts to the real API server what one sandbox was sent for the kinds that have a definition. Each is a
// dry run of a whole object, so that one refusal does not lead to others. The server too checks a patch once it is merged.
type replay struct {
	definitions definitions
	// written is what the requests so far have made of each object, by its path.
	written map[string][]byte
	// bodies counts what has been put to the server, by definition.
	bodies map[string]int
}

func newReplay(d definitions) *replay { return &replay{d, map[string][]byte{}, map[string]int{}} }

// misfits lists each reason why the server refuses what a request writes, or each value that it drops.
func (r *replay) misfits(request sandbox.Request) []string {
	match := customPath.FindStringSubmatch(request.Path)
	if match == nil || request.Method == http.MethodDelete || r.definitions[match[3]+"."+match[2]] == nil {
		return nil
	}
	collection, resource, name, text := match[1], match[3]+"."+match[2], match[4], []byte(request.Body)
	var err error
	if request.Method == http.MethodPatch {
		if text, err = jsonpatch.MergePatch(r.before(collection, resource, name), text); err != nil {
			return []string{err.Error()}
		}
	}
	var whole rancher.Object
	if err := json.Unmarshal(text, &whole); err != nil {
		return []string{err.Error()}
	}
	if request.Status < http.StatusBadRequest && !strings.Contains(request.Path, "dryRun") {
		r.written[collection+"/"+cmp.Or(name, whole.String("metadata", "name"))] = text
	}
	return r.misfitsOf(resource, whole)
}

// before is an object ahead of a patch. One that Rancher made, as it does an App, starts bare.
func (r *replay) before(collection, resource, name string) []byte {
	if text := r.written[collection+"/"+name]; text != nil {
		return text
	}
	spec := r.definitions[resource].Map("spec")
	return fmt.Appendf(nil, `{"apiVersion": "%s/%s", "kind": %q, "metadata": {"name": %q}}`,
		spec.String("group"), spec.List("versions")[0].String("name"), spec.String("names", "kind"), name)
}

// misfitsOf is misfits for a whole object.
func (r *replay) misfitsOf(resource string, whole rancher.Object) (misfits []string) {
	spec := r.definitions[resource].Map("spec")
	if spec == nil {
		return nil
	}
	r.bodies[resource]++
	var sent rancher.Object // with numbers as a reply has them
	if text, err := json.Marshal(whole); err != nil || json.Unmarshal(text, &sent) != nil {
		return []string{"it is not JSON"}
	}
	for _, serversOwn := range []string{"namespace", "uid", "resourceVersion", "generation", "creationTimestamp"} {
		sent.Delete("metadata", serversOwn)
	}
	path := "/apis/" + sent.String("apiVersion")
	if spec.String("scope") == "Namespaced" {
		path += "/namespaces/default"
	}
	status, answer := kube.Do(http.MethodPost, path+"/"+spec.String("names", "plural")+"?dryRun=All&fieldValidation=Strict", sent)
	if status != http.StatusCreated {
		for _, cause := range rancher.Object(answer).List("details", "causes") {
			if !strings.Contains(cause.String("message"), "some validation rules were not checked") {
				misfits = append(misfits, fmt.Sprint(sent["kind"], " ", cause["field"], ": ", cause["message"]))
			}
		}
		if len(misfits) == 0 {
			misfits = append(misfits, fmt.Sprint("refused: ", answer["message"]))
		}
		return misfits
	}
	delete(sent, "status") // Its fields have been checked, but a new object has none.
	return dropped("dropped: ", object(sent), answer)
}

// dropped lists the values that were sent and are not stored. Null asks for no value, and an empty block holds none.
func dropped(path string, sent, stored any) (lost []string) {
	switch sent := sent.(type) {
	case nil:
	case object:
		fields, _ := stored.(object)
		for key, value := range sent {
			lost = append(lost, dropped(path+"."+key, value, fields[key])...)
		}
	case []any:
		items, _ := stored.([]any)
		if len(items) != len(sent) {
			return []string{path}
		}
		for i, value := range sent {
			lost = append(lost, dropped(fmt.Sprintf("%s[%d]", path, i), value, items[i])...)
		}
	default:
		if !reflect.DeepEqual(sent, stored) {
			return []string{path}
		}
	}
	return lost
}
