package inventory

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strings"
)

// takenNames holds the keys of the names and variables that are in use.
type takenNames map[string]bool

// claim takes a name, with a number after it if its key is taken.
func (taken takenNames) claim(wanted string, key func(string) string) string {
	name := wanted
	for number := 2; taken[key(name)]; number++ {
		name = fmt.Sprintf("%s-%d", wanted, number)
	}
	taken[key(name)] = true
	return name
}

// A namer gives each item a name of its own, which is also fit for a variable in generated code.
type namer struct {
	taken takenNames
	// labels maps the IDs of users and roles to what people call them.
	labels map[string]string
}

func newNamer(ctx context.Context, lists *lists) *namer {
	n := &namer{taken: takenNames{}, labels: map[string]string{}}
	for _, path := range []string{"/v3/users", "/v3/roletemplates", "/v3/globalroles"} {
		objects, _ := lists.of(ctx, path) // without the right to list them, their IDs serve
		for _, object := range objects {
			if !object.Bool("builtin") {
				n.labels[object.String("id")] = cmp.Or(object.String("username"), object.String("name"))
			}
		}
	}
	return n
}

// nouns are the short words for kinds whose own names are long.
var nouns = map[string]string{
	"ClusterRoleTemplateBinding": "binding", "ProjectRoleTemplateBinding": "binding", "GlobalRoleBinding": "binding",
	"PodSecurityAdmissionConfigurationTemplate": "pod-security", "MachineConfigV2": "machines", "RoleTemplate": "role",
}

var (
	wordStart    = regexp.MustCompile(`([a-z])([A-Z])`)
	notInAName   = regexp.MustCompile(`[^a-z0-9]+`)
	principalTag = regexp.MustCompile(`^\w+://`)
)

func nounOf(kind string) string {
	return cmp.Or(nouns[kind], wordStart.ReplaceAllString(strings.TrimSuffix(kind, "V2"), "$1-$2"))
}

// name is such as `payments-project`. Where that is taken, the item's place comes before it, and then a number after.
func (n *namer) name(i item) string {
	noun := nounOf(i.kind)
	name := slug(n.subject(i), noun)
	if name[0] <= '9' {
		name = slug(noun, n.subject(i))
	}
	if n.taken[name] && slug(i.place) > "a" {
		name = slug(i.place, name)
	}
	return n.taken.claim(name, strings.ToLower)
}

// subject names a binding by who holds which role, since its own name is random.
func (n *namer) subject(i item) string {
	role := cmp.Or(i.Live.String("roleTemplateId"), i.Live.String("globalRoleName"))
	if role == "" {
		return i.Name()
	}
	var member string
	for _, name := range []string{"userId", "userPrincipalId", "groupPrincipalId", "groupId"} {
		if value := i.Outputs.Get(name); value.IsString() {
			member = cmp.Or(member, value.AsString())
		}
	}
	return cmp.Or(n.labels[member], principalTag.ReplaceAllString(member, "")) + "-" + cmp.Or(n.labels[role], role)
}

func slug(words ...string) string {
	return strings.Trim(notInAName.ReplaceAllString(strings.ToLower(strings.Join(words, "-")), "-"), "-")
}
