package compat

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/cases"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

// options are the inputs that steer the provider, and so are not for the server. Tests of their resources cover them.
var options = []string{
	"rkeConfig.etcdSnapshotRestore.fromFile", "trustClusterCa", "snapshotBeforeUpgrade", "allowedDisruptions",
	"allowDisruption", "renew", "renewBefore", "stateConfirm", "tokenUpdate", "triggers", "waitCatalogs", "waitFor", "waitForCluster", "waitForCondition",
}

// pointless matches the inputs that no server can use: a path in a rule for one namespace, which Kubernetes
// refuses, and a switch that Rancher lacks for FreeIPA, which gives a warning.
var pointless = regexp.MustCompile(`^(GlobalRole \w+\.\w+\.nonResourceUrls|AuthConfigFreeIpa nestedGroupMembershipEnabled)$`)

// indirect matches the inputs that choose a request or have another name in one. Tests of their resource cover them.
var indirect = regexp.MustCompile(`^NodeMaintenance (nodeName|drain|deleteEmptyDirData)$`)

// sentAs names the inputs that leave no trace to read back, and have another name in a request.
var sentAs = map[string]string{
	"disableHooks": "noHooks", "disableOpenApiValidation": "disableOpenAPIValidation", "forceUpgrade": "force", "wait": "wait", "serverSide": "serverSide",
	"tokenTtl": "ttl",
}

// furtherEdits follow a case's own, for the inputs that it leaves out.
var furtherEdits = map[string]providertest.Props{
	"RoleTemplate": {"defaultRole": true},
	"ClusterV2":    {"clusterAgentDeploymentCustomizations": budget("maxUnavailable"), "fleetAgentDeploymentCustomizations": budget("minAvailable")},
}

func budget(limit string) []providertest.Props {
	return []providertest.Props{{"schedulingCustomizations": []providertest.Props{{"podDisruptionBudgets": []providertest.Props{{limit: "2"}}}}}}
}

// TestEveryInputReachesTheServer takes each case through its create and its edit. An input has arrived if its value
// reads back from the server or, where that would prove nothing, is in a request.
func TestEveryInputReachesTheServer(t *testing.T) {
	ran := tally.AtLeast(t, max(len(resources.Catalog().Resources), bridgedResources), "resources")
	checked := tally.AtLeast(t, 1100, "inputs")
	for _, resource := range resources.Catalog().Resources {
		ran.Run(t, resource.Named(), func(t *testing.T) {
			t.Parallel()
			tree, arrived := resource.Signature().Inputs, map[string]bool{}
			for _, c := range cases.All() {
				if c.Kind == resource.Named() {
					eachUp(t, c, func(r *providertest.Resource, sent []sandbox.Request) { noteArrivals(tree, r, sent, arrived) })
				}
			}
			missing := slices.DeleteFunc(leaves(tree, ""), func(path string) bool {
				checked.Add(1)
				return arrived[path] || slices.Contains(options, path) || pointless.MatchString(resource.Named()+" "+path) ||
					indirect.MatchString(resource.Named()+" "+path)
			})
			assert.Empty(t, strings.Join(missing, " "), "no case shows that these inputs reach the server")
		})
	}
}

// eachUp brings a case's resource to each of its inputs in turn, and reports the requests of each.
func eachUp(t *testing.T, c cases.Case, report func(*providertest.Resource, []sandbox.Request)) {
	s := providertest.OnSandbox(t, sandbox.Options{})
	first, second := c.Declare(s)
	r := s.Resource(c.Kind, "subject")
	programs := []providertest.Props{first, second}
	if edit := furtherEdits[c.Kind]; edit != nil {
		s.Edit("/v3/features/"+sandbox.SchedulingFeature, providertest.Props{"value": true})
		programs = append(programs, second.With(edit))
	}
	for _, inputs := range programs {
		s.Sandbox.ResetRequests()
		require.NoError(t, r.Up(inputs), c.Name())
		s.Sandbox.Settle()
		report(r, s.Sandbox.Requests())
	}
}

// leaves lists the inputs that hold values, by paths such as "rkeConfig.machinePools.name".
func leaves(f *shape.Field, path string) (all []string) {
	if f.Kind == shape.List {
		f = f.Elem
	}
	if f.Kind != shape.Object {
		return []string{path}
	}
	for _, child := range f.Fields {
		if child.Retired == "" && child.Deprecated == "" { // setting one is an error or a warning
			all = append(all, leaves(child, strings.TrimPrefix(path+"."+child.Name, "."))...)
		}
	}
	return all
}

var index = regexp.MustCompile(`\[\d+\]`)

func noteArrivals(tree *shape.Field, r *providertest.Resource, sent []sandbox.Request, arrived map[string]bool) {
	refreshed := *r
	readBack, unread := refreshed.MustRefresh().In(), []string{}
	tree.Visit(r.Inputs, func(f *shape.Field, path property.Path, _ property.Value) {
		if f.Name == "" {
			return // the inputs as a whole, or an element of a list
		}
		at := shape.PathText(path)
		if f.Local || f.WriteOnly {
			unread = append(unread, at)
		}
		leaf, value := index.ReplaceAllString(at, ""), r.In().Plain(at)
		if seconds, isNumber := value.(int); isNumber && f.Name == "tokenTtl" {
			value = seconds * 1000
		}
		switch {
		case sentAs[f.Name] != "":
			arrived[leaf] = arrived[leaf] || isSent(sentAs[f.Name], value, sent)
		case value == false && !f.Local:
			arrived[leaf] = arrived[leaf] || isSent(f.Wire[len(f.Wire)-1], value, sent)
		case isZero(value):
		case slices.ContainsFunc(unread, func(parent string) bool { return strings.HasPrefix(at, parent) }):
			arrived[leaf] = arrived[leaf] || isSent(f.Name, value, sent)
		default:
			arrived[leaf] = arrived[leaf] || assert.ObjectsAreEqual(value, readBack.Plain(at))
		}
	})
}

// isZero reports whether a value would read back even if it had been dropped.
func isZero(value any) bool {
	return slices.Contains([]string{"", "false", "0", "[]", "map[]"}, fmt.Sprint(value))
}

// isSent looks for each text in a value, as it is or in base64. A number or a boolean counts only under its own name.
func isSent(name string, value any, requests []sandbox.Request) bool {
	var forms []string
	switch value := value.(type) {
	case map[string]any:
		for key, child := range value {
			if !isSent(key, child, requests) {
				return false
			}
		}
		return true
	case []any:
		return !slices.ContainsFunc(value, func(child any) bool { return !isSent(name, child, requests) })
	case string:
		quoted, _ := json.Marshal(strings.TrimSpace(value)) // a string always marshals
		forms = []string{string(quoted[1 : len(quoted)-1]), url.PathEscape(value), base64.StdEncoding.EncodeToString([]byte(value))}
	default:
		forms = []string{fmt.Sprintf("%q:%v", name, value)}
	}
	return slices.ContainsFunc(requests, func(request sandbox.Request) bool {
		return slices.ContainsFunc(forms, func(form string) bool { return strings.Contains(request.Path+request.Body, form) })
	})
}
