package policies

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
)

// PodSecurityTemplateArgs declares a pod security template.
type PodSecurityTemplateArgs struct {
	// Name is what a cluster gives as its `defaultPodSecurityAdmissionConfigurationTemplateName`.
	Name string `pulumi:"name,optional" provider:"replaceOnChanges" wire:",autoname,dnslabel"`
	// Description says what the template is for.
	Description string `pulumi:"description,optional"`
	// Defaults are the standards of a namespace that has no pod security labels of its own.
	Defaults PodSecurityLevels `pulumi:"defaults" wire:"configuration.defaults"`
	// Exemptions lists what no standard applies to.
	Exemptions *PodSecurityExemptions `pulumi:"exemptions,optional" wire:"configuration.exemptions"`
	engine.Metadata
}

// PodSecurityLevels gives the pod security standard of each mode, and the Kubernetes release that defines it.
type PodSecurityLevels struct {
	// Enforce is the standard that a pod must meet to be admitted.
	Enforce string `pulumi:"enforce,optional" enum:"privileged,baseline,restricted" default:"privileged"`
	// EnforceVersion pins `enforce` to a Kubernetes release, such as `v1.34`.
	EnforceVersion string `pulumi:"enforceVersion,optional" wire:"enforce-version" default:"latest"`
	// Audit is the standard whose violations go to the audit log.
	Audit string `pulumi:"audit,optional" enum:"privileged,baseline,restricted" default:"privileged"`
	// AuditVersion pins `audit` to a Kubernetes release.
	AuditVersion string `pulumi:"auditVersion,optional" wire:"audit-version" default:"latest"`
	// Warn is the standard whose violations are shown to the user.
	Warn string `pulumi:"warn,optional" enum:"privileged,baseline,restricted" default:"privileged"`
	// WarnVersion pins `warn` to a Kubernetes release.
	WarnVersion string `pulumi:"warnVersion,optional" wire:"warn-version" default:"latest"`
}

// PodSecurityExemptions lists the pods that are admitted unchecked.
type PodSecurityExemptions struct {
	Namespaces     []string `pulumi:"namespaces,optional" wire:",unordered,dnslabel"` // The namespaces whose pods are exempt.
	RuntimeClasses []string `pulumi:"runtimeClasses,optional" wire:",unordered"`      // The runtime classes whose pods are exempt.
	Usernames      []string `pulumi:"usernames,optional" wire:",unordered"`           // The users whose requests are exempt.
}

// PodSecurityAdmissionConfigurationTemplate is a configuration of Kubernetes' pod security admission that RKE2
// and K3s clusters can name. Rancher refuses to delete one that a cluster uses.
//
// Its ID is its `name`.
var PodSecurityAdmissionConfigurationTemplate = engine.Resource[PodSecurityTemplateArgs, PodSecurityTemplateArgs]{
	Name: "PodSecurityAdmissionConfigurationTemplate",
	API: func(id string, template PodSecurityTemplateArgs) engine.API {
		id = cmp.Or(id, template.Name)
		return engine.Norman{
			Collection: "/v3/podsecurityadmissionconfigurationtemplates", ID: id,
			Kube: engine.Management("PodSecurityAdmissionConfigurationTemplate", id),
		}
	},
	Unique: []string{"name"},
	Lookup: &engine.Lookup{By: []string{"name"}, Optional: []string{"labels", "annotations"}},
	Delete: func(ctx context.Context, op *engine.Op[PodSecurityTemplateArgs, PodSecurityTemplateArgs]) error {
		started := time.Now()
		return op.Remove(ctx, func(err error) bool {
			return strings.Contains(err.Error(), "is being used by") && time.Since(started) < releaseWait
		})
	},
}

// releaseWait is how long Rancher may go on counting a cluster that has just let go of a template.
const releaseWait = 15 * time.Second
