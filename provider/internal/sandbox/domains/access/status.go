package access

import (
	"cmp"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
)

// checks lists the conditions that the recordings show on a finished role or binding, by their key in its status.
// A reason follows the colon, where it is not the condition's name.
var checks = map[*kinds.Kind]map[string]string{
	globalRoles: {
		"conditions": "ClusterRoleExists NamespacedRuleRoleExists InheritedNamespacedRuleRoleExists FleetWorkspaceRolePermissionsReconciled",
	},
	kinds.GlobalBindings: {
		"localConditions": `SubjectReconciled:SubjectExists ClusterPermissionsReconciled GlobalRoleBindingReconciled
			NamespacedRoleBindingReconciled InheritedNamespacedRoleBindingReconciled`,
	},
	kinds.ClusterBindings: {
		"localConditions":  "SubjectExists LabelsReconciled BindingExists",
		"remoteConditions": "CRTBLabelsUpdated ClusterRolesExists ClusterRoleBindingsExists ServiceAccountImpersonatorExists",
	},
}

// completed returns the status of a role or binding whose controllers are done.
func completed(s *core.Server, k *kinds.Kind) object {
	status := object{"summary": "Completed"}
	for key, words := range checks[k] {
		var conditions []object
		for word := range strings.FieldsSeq(words) {
			name, reason, _ := strings.Cut(word, ":")
			conditions = append(conditions, object{
				"type": name, "status": "True", "reason": cmp.Or(reason, name), "message": "", "lastTransitionTime": s.Timestamp(),
			})
		}
		status[key] = conditions
	}
	return status
}
