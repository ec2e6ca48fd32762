package main

import (
	"crypto/rand"
	"errors"
	"fmt"

	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

// teamSize is how many resources a team has.
const teamSize = 10

const namespaceToken = "namespace:Namespace"

// password is new for each run, since the users that have it may be on a real server.
var password = rand.Text()

// teams is the whole life of that many resources, which onboard teams.
func teams(resources int) workload {
	return workload{
		title:    fmt.Sprint(resources, " resources"),
		measured: []operation{up, preview, refresh, update, destroy},
		program: func(ctx *pulumi.Context, prefix string, edited bool) error {
			var errs []error
			for team := range resources / teamSize {
				name := fmt.Sprintf("%s-%d", prefix, team)
				declare := func(token, role string, inputs pulumi.Map) pulumi.IDOutput {
					var resource pulumi.CustomResourceState
					if token != namespaceToken { // With labels on one, the bridged provider never previews clean.
						inputs["labels"] = pulumi.StringMap{"team": pulumi.String(name)}
					}
					errs = append(errs, ctx.RegisterResource("rancher2:index/"+token, name+"-"+role, inputs, &resource))
					return resource.ID()
				}
				declareTeam(declare, name, edited && team == 0)
			}
			return errors.Join(errs...)
		},
	}
}

func declareTeam(declare func(token, role string, inputs pulumi.Map) pulumi.IDOutput, name string, edited bool) {
	type text = pulumi.String
	const local = text("local")
	project := declare("project:Project", "project", pulumi.Map{"clusterId": local, "name": text(name), "description": text("Team " + name)})
	user := declare("user:User", "user", pulumi.Map{
		"username": text(name), "name": text("Lead of " + name), "password": pulumi.ToSecret(text(password)), "enabled": pulumi.Bool(true),
	})
	declare("globalRoleBinding:GlobalRoleBinding", "login", pulumi.Map{"name": text(name), "globalRoleId": text("user-base"), "userId": user})
	for _, role := range []string{"project-member", "read-only"} {
		declare("projectRoleTemplateBinding:ProjectRoleTemplateBinding", role, pulumi.Map{
			"name": text(name + "-" + role), "projectId": project, "roleTemplateId": text(role), "userId": user,
		})
	}
	var namespace pulumi.IDOutput
	for _, stage := range []string{"test", "live"} {
		namespace = declare(namespaceToken, stage, pulumi.Map{"name": text(name + "-" + stage), "projectId": project})
		declare("secretV2:SecretV2", stage+"-database", pulumi.Map{
			"clusterId": local, "namespace": namespace, "name": text("database"),
			"data": pulumi.ToSecret(pulumi.StringMap{"username": text("app"), "password": text(password)}),
		})
	}
	declare("configMapV2:ConfigMapV2", "settings", pulumi.Map{
		"clusterId": local, "namespace": namespace, "name": text("settings"),
		"data": pulumi.StringMap{"workers": text("4"), "verbose": text(fmt.Sprint(edited))},
	})
}
