"""What one team gets: a project with a quota, its namespaces, and membership for its group."""

from dataclasses import dataclass

import pulumi
import pulumi_rancher2 as rancher2


@dataclass(frozen=True)
class Team:
    name: str
    cluster: str
    group: str
    cpus: int
    namespaces: list[str]

    def declare(self) -> None:
        project = rancher2.Project(
            self.name,
            name=self.name,
            cluster_id=self.cluster,
            resource_quota={
                "project_limit": {"limits_cpu": str(self.cpus)},
                "namespace_default_limit": {"limits_cpu": "2"},
            },
            container_resource_limit={"limits_cpu": "500m"},
        )
        rancher2.ProjectRoleTemplateBinding(
            f"{self.name}-members",
            project_id=project.id,
            role_template_id=rancher2.ProjectRoleId.MEMBER,
            group_principal_id=self.group,
        )
        for suffix in self.namespaces:
            name = f"{self.name}-{suffix}"
            rancher2.Namespace(name, name=name, project_id=project.id)
        pulumi.export("projectId", project.id)
