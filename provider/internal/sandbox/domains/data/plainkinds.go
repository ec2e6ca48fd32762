package data

import "github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"

// plainKinds are stored and served, and nothing acts on them.
var plainKinds = []*kinds.Kind{
	kinds.New("v1", "LimitRange", kinds.Everywhere|kinds.Namespaced),
	kinds.New("v1", "PersistentVolume", kinds.Everywhere|kinds.HasStatus),
	kinds.New("v1", "PersistentVolumeClaim", kinds.Everywhere|kinds.Namespaced|kinds.HasStatus),
	kinds.New("v1", "Service", kinds.Everywhere|kinds.Namespaced|kinds.HasStatus),
	kinds.New("v1", "ServiceAccount", kinds.Everywhere|kinds.Namespaced),
	kinds.New("apps/v1", "DaemonSet", kinds.Everywhere|kinds.Namespaced|kinds.HasStatus),
	kinds.New("apps/v1", "Deployment", kinds.Everywhere|kinds.Namespaced|kinds.HasStatus),
	kinds.New("apps/v1", "StatefulSet", kinds.Everywhere|kinds.Namespaced|kinds.HasStatus),
	kinds.New("batch/v1", "CronJob", kinds.Everywhere|kinds.Namespaced|kinds.HasStatus),
	kinds.New("batch/v1", "Job", kinds.Everywhere|kinds.Namespaced|kinds.HasStatus),
	kinds.New("networking.k8s.io/v1", "Ingress", kinds.Everywhere|kinds.Namespaced|kinds.HasStatus),
	kinds.New("networking.k8s.io/v1", "NetworkPolicy", kinds.Everywhere|kinds.Namespaced),
	kinds.New("policy/v1", "PodDisruptionBudget", kinds.Everywhere|kinds.Namespaced|kinds.HasStatus),
	kinds.New("rbac.authorization.k8s.io/v1", "ClusterRole", kinds.Everywhere),
	kinds.New("rbac.authorization.k8s.io/v1", "ClusterRoleBinding", kinds.Everywhere),
	kinds.New("rbac.authorization.k8s.io/v1", "Role", kinds.Everywhere|kinds.Namespaced),
	kinds.New("rbac.authorization.k8s.io/v1", "RoleBinding", kinds.Everywhere|kinds.Namespaced),
	kinds.New("scheduling.k8s.io/v1", "PriorityClass", kinds.Everywhere),
}
