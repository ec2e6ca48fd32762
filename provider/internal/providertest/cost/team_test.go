package cost

import (
	"errors"
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
)

type (
	Stack    = providertest.Stack
	Resource = providertest.Resource
	Props    = providertest.Props
)

const (
	teamSize = 10
	// parallel is what tests/bench gives Pulumi's --parallel.
	parallel = 16
)

// team is the ten resources that tests/bench declares too.
type team struct {
	name    string
	stack   Stack
	members []member
}

type member struct {
	*Resource
	inputs Props
}

// newTeams returns teams that share one provider, and have that many resources in all.
func newTeams(s *Stack, resources int) []*team {
	teams := make([]*team, resources/teamSize)
	for i := range teams {
		teams[i] = &team{name: s.Name(fmt.Sprintf("team-%d", i)), stack: *s}
	}
	return teams
}

func inParallel[T any](limit int, items []T, do func(T) error) error {
	var group errgroup.Group
	group.SetLimit(limit)
	for _, item := range items {
		group.Go(func() error { return do(item) })
	}
	return group.Wait()
}

func (t *team) up() (err error) {
	declare := func(kind string, inputs Props) string {
		m := member{t.stack.Resource(kind, t.name), inputs.With(Props{"labels": Props{"team": t.name}})}
		t.members, err = append(t.members, m), errors.Join(err, m.Up(m.inputs))
		return m.ID
	}
	password := providertest.Secret("made-up-password")
	project := declare("Project", Props{"clusterId": "local", "name": t.name, "description": "Team " + t.name})
	user := declare("User", Props{"username": t.name, "name": "Lead of " + t.name, "password": password, "enabled": true})
	declare("GlobalRoleBinding", Props{"name": t.name, "globalRoleId": "user-base", "userId": user})
	for _, role := range []string{"project-member", "read-only"} {
		declare("ProjectRoleTemplateBinding", Props{"name": t.name + "-" + role, "projectId": project, "roleTemplateId": role, "userId": user})
	}
	var namespace string
	for _, stage := range []string{"test", "live"} {
		namespace = declare("Namespace", Props{"name": t.name + "-" + stage, "projectId": project})
		declare("SecretV2", Props{"clusterId": "local", "namespace": namespace, "name": "database", "data": Props{"password": password}})
	}
	declare("ConfigMapV2", Props{"clusterId": "local", "namespace": namespace, "name": "settings", "data": Props{"workers": "4"}})
	return err
}

// preview fails if it plans a change.
func (t *team) preview() error {
	for _, m := range t.members {
		if plan, err := m.Preview(m.inputs); err != nil || plan.Step != "same" {
			return errors.Join(err, fmt.Errorf("%s: the preview changes %v", m.Kind, plan.Paths()))
		}
	}
	return nil
}

func (t *team) refresh() (err error) {
	for _, m := range t.members {
		err = errors.Join(err, m.Refresh())
	}
	return err
}

// edit changes one property of one resource.
func (t *team) edit() error {
	settings := &t.members[teamSize-1]
	settings.inputs = settings.inputs.With(Props{"data": Props{"workers": "8"}})
	return settings.Up(settings.inputs)
}

func (t *team) destroy() error { return t.stack.Destroy() }
