//go:build real

package realtest

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// Each story creates an object, and may then patch it. Both clusters must take or refuse each step alike.
func TestTheSandboxPlaysKubernetesAsItIs(t *testing.T) {
	t.Parallel()
	clusters := []downstream{realCluster(t, 4).withNamespace(), playedCluster(t, 4).withNamespace()}
	large := strings.Repeat("a", 1<<20+1)
	const class = `"provisioner": "example.com/disk"`
	for i, story := range [][]string{
		{"configmaps", `"data": {"a.b_c-D": "1"}`, `"data": {"a.b_c-D": null}`},
		{"configmaps", `"data": {"not a key": "1"}`},
		{"configmaps", `"data": {"a": 1}`},
		{"configmaps", `"data": {"a": "1"}, "binaryData": {"a": "MQ=="}`},
		{"configmaps", `"data": {"a": "` + large + `"}`},
		{"configmaps", `"immutable": true, "data": {"a": "1"}`, `"data": {"a": "2"}`, `"immutable": false`, `"metadata": {"labels": {"a": "b"}}`},
		{"configmaps", `"data": {}`, `"metadata": {"labels": {"a": "not a value"}}`, `"metadata": {"annotations": {"not a key": "b"}}`,
			`"metadata": {"annotations": {"Example.com/A": "b"}}`, `"metadata": {"annotations": {"a": "` + large + `"}}`},
		{"secrets", `"stringData": {"a": "1"}`, `"type": "example.com/other"`, `"data": {"a": "not base64"}`, `"stringData": {"a/b": "1"}`},
		{"secrets", `"stringData": {"a": "` + large + `"}`},
		{"secrets", `"type": "kubernetes.io/basic-auth"`},
		{"secrets", `"type": "kubernetes.io/basic-auth", "stringData": {"password": ""}`},
		{"secrets", `"type": "kubernetes.io/ssh-auth", "stringData": {"ssh-privatekey": ""}`},
		{"secrets", `"type": "kubernetes.io/tls", "stringData": {"tls.crt": "1"}`},
		{"secrets", `"type": "kubernetes.io/tls", "stringData": {"tls.crt": "", "tls.key": ""}`},
		{"secrets", `"type": "kubernetes.io/dockerconfigjson"`},
		{"secrets", `"type": "kubernetes.io/dockerconfigjson", "stringData": {".dockerconfigjson": "{}"}`, `"stringData": {".dockerconfigjson": "a"}`},
		{"storageclasses", `"parameters": {}`},
		{"storageclasses", `"provisioner": "not a name"`},
		{"storageclasses", class + `, "reclaimPolicy": "Recycle"`},
		{"storageclasses", class + `, "volumeBindingMode": "Later"`},
		{"storageclasses", class + `, "parameters": {}`, `"allowVolumeExpansion": true`, `"mountOptions": ["debug"]`,
			`"parameters": {"a": "1"}`, `"provisioner": "example.com/other"`, `"reclaimPolicy": "Retain"`, `"volumeBindingMode": "WaitForFirstConsumer"`},
	} {
		var seen [2][]string
		for side, d := range clusters {
			method, path, name := http.MethodPost, d.inNamespace(story[0]), fmt.Sprint(clusters[0].namespace, "-", i)
			if story[0] == "storageclasses" {
				path = "/apis/storage.k8s.io/v1/storageclasses"
			}
			for _, fields := range story[1:] {
				if method == http.MethodPost {
					fields += `, "metadata": {"name": "` + name + `"}`
				}
				status, answer := d.Sandbox.Do(method, d.path(path), "{"+fields+"}")
				seen[side] = append(seen[side], outcome(status, answer))
				if method == http.MethodPost {
					method, path = http.MethodPatch, path+"/"+name
				}
			}
		}
		assert.Equal(t, seen[0], seen[1], "%.200q", story)
	}
}

// outcome is the object without its metadata, or the reason for a refusal and the first field that it blames.
func outcome(status int, answer rancher.Object) string {
	if status < http.StatusBadRequest {
		delete(answer, "metadata")
		return fmt.Sprintf("%d %.200v", status, fmt.Sprint(answer))
	}
	return fmt.Sprint(status, " ", answer["reason"], " ", append(rancher.Pluck(answer.List("details", "causes"), "field"), "")[0])
}
