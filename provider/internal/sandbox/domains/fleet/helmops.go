package fleet

import (
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// helmOpController follows helmops/reconciler/helmop_controller.go, and takes a chart's version as it is given.
// The status is Ready before there is a bundle, and has no generation.
func helmOpController() core.Controller {
	return core.Controller{
		Removed: removeBundles,
		Changed: func(s *core.Server, w *core.Write) {
			steps(s, func() bool { reportOn(s, w.Ref); return true }, func() bool { reconcileHelmOp(s, w.Ref); return true })
		},
	}
}

func reconcileHelmOp(s *core.Server, r kinds.Ref) {
	s.Edit(r, func(op object) {
		if refusal := helmRefusal(tree.Child(op, "spec.helm")); refusal != "" {
			s.SetCondition(op, "Accepted", "False", refusal)
			return
		}
		spec := tree.Clone(tree.Child(op, "spec"))
		for _, own := range []string{"labels", "pollingInterval", "helmSecretName", "insecureSkipTLSVerify"} {
			delete(spec, own)
		}
		writeBundle(s, r, r.Name, object{}, spec)
		tree.Set(op, "status.version", tree.Get(spec, "helm.version"))
		s.Satisfy(op, "Accepted")
	})
}

func helmRefusal(helm object) string {
	const invalid = "helm options invalid: "
	repo, chart := tree.Str(helm, "repo"), tree.Str(helm, "chart")
	tarball, oci := strings.HasSuffix(chart, ".tgz"), strings.HasPrefix(repo, "oci://")
	switch {
	case helm == nil:
		return "helm options are empty in the HelmOp's spec"
	case tarball && repo != "":
		return invalid + "tarball chart with a non-empty repo field"
	case tarball && tree.Str(helm, "version") != "":
		return invalid + "tarball chart with a non-empty version field"
	case oci && chart != "":
		return invalid + "OCI repository with a non-empty chart field"
	case !oci && chart == "":
		return invalid + "non-OCI repository with an empty chart field"
	case !tarball && repo == "":
		return invalid + "non-tarball chart with an empty repo field"
	}
	return ""
}
