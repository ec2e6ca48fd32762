package provisioning

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/clusters"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// This file is the life of one Machine, and of the infrastructure machine of the same name that stands for its
// instance (pkg/controllers/capr/machineprovision/controller.go).

const (
	infrastructureGroup = "rke-machine.cattle.io"
	clonedFromKey       = "cluster.x-k8s.io/cloned-from-name"
	machineFinalizer    = "machine.cluster.x-k8s.io"
	credentialPath      = "spec.common.cloudCredentialSecretName"
)

// machinesMade counts by a MachineDeployment's UID, so that no name comes twice.
var machinesMade = core.StateByName[int]()

func machineAt(machine object) kinds.Ref { return capiMachines.All().Of(machine) }

// infrastructureOf locates a pool machine's instance. Its kind, such as Amazonec2Machine, is served from its first use.
func infrastructureOf(s *core.Server, machine object) kinds.Ref {
	name := tree.Str(machine, "spec.infrastructureRef.kind")
	k := s.FindKind(kinds.Local, func(k *kinds.Kind) bool { return k.Group == infrastructureGroup && k.Name == name })
	if k == nil {
		k = kinds.New(infrastructureGroup+"/v1", name, kinds.Namespaced|kinds.HasStatus)
		s.AddKind(k, core.Controller{Allows: readsOwnClusters})
	}
	return k.All().Of(machine)
}

// setMachineCondition writes a condition in Cluster API's form.
func setMachineCondition(s *core.Server, machine object, name, status, reason, message string) {
	since := s.Timestamp()
	if was := tree.Condition(machine, name); was["status"] == status {
		since = tree.Str(was, "lastTransitionTime")
	}
	s.SetConditionBecause(machine, name, status, reason, message)
	condition := tree.Condition(machine, name)
	delete(condition, "lastUpdateTime")
	condition["lastTransitionTime"] = since
}

// addMachine starts a machine. Its instance keeps the credential of this moment, whatever the pool names later.
func addMachine(s *core.Server, cluster, deployment object) {
	uid := tree.Str(deployment, "metadata.uid")
	machinesMade(s)[uid]++
	name := fmt.Sprintf("%s-%d", tree.NameOf(deployment), machinesMade(s)[uid])
	machine := object{
		"metadata": tree.CopyOf(tree.Get(deployment, "spec.template.metadata")), "status": object{"phase": "Provisioning"},
		"spec": object{"clusterName": tree.NameOf(cluster), "infrastructureRef": object{
			"apiGroup": infrastructureGroup, "kind": strings.TrimSuffix(tree.Str(deployment, templatePath+".kind"), "Template"), "name": name,
		}},
	}
	tree.AddFinalizers(machine, machineFinalizer)
	setMachineCondition(s, machine, "InfrastructureReady", "False", "NotReady", "")
	machine = s.Ensure(capiMachines.At(tree.NamespaceOf(cluster), name), tree.OwnedBy(cluster, machine))

	instance := object{"spec": object{"common": object{}}, "metadata": object{
		"labels": tree.Get(machine, "metadata.labels"), "annotations": object{clonedFromKey: tree.Get(deployment, templatePath+".name")},
	}}
	pool := pools(cluster)[slices.IndexFunc(pools(cluster), tree.Has("name", tree.Label(machine, poolNameKey)))]
	if credential := cmp.Or(tree.Str(pool, "cloudCredentialSecretName"), tree.Str(cluster, "spec.cloudCredentialSecretName")); credential != "" {
		tree.Set(instance, credentialPath, credential)
	}
	s.Ensure(infrastructureOf(s, machine), tree.OwnedBy(machine, instance))
}

// runMachine brings a machine's instance up, and joins its node.
func runMachine(s *core.Server, cluster, machine object) {
	s.Edit(infrastructureOf(s, machine), func(o object) { s.Satisfy(o, "CreateJob", "Ready") })
	s.Edit(machineAt(machine), func(o object) { markRunning(s, o, tree.NameOf(o)) })
	clusters.AddNode(s, tree.Str(cluster, "status.clusterName"), clusters.Node{
		Name: tree.NameOf(machine),
		Etcd: tree.Label(machine, etcdKey) != "", ControlPlane: tree.Label(machine, controlPlaneKey) != "", Worker: tree.Label(machine, workerKey) != "",
	}, object{clusterNameKey: tree.NameOf(cluster), poolNameKey: tree.Label(machine, poolNameKey)})
}

func markRunning(s *core.Server, machine object, node string) {
	tree.MergePatch(tree.Branch(machine, "status"), object{"phase": "Running", "nodeRef": object{"name": node}})
	setMachineCondition(s, machine, "InfrastructureReady", "True", "Ready", "")
}

func isRunning(machine object) bool { return tree.Holds(machine, "InfrastructureReady") }

func hasFailed(machine object) bool {
	return tree.Condition(machine, "InfrastructureReady")["reason"] == "CreateError"
}

// failMachine plays a create job that fails. The Machine mirrors that, and has no failed phase.
func failMachine(s *core.Server, machine object, reason string) {
	at := infrastructureOf(s, machine)
	message := fmt.Sprintf("failed creating server [%s] of kind (%s) for machine %s in infrastructure provider: CreateError: %s",
		at.ID("/"), at.Kind.Name, at.Name, reason)
	s.Edit(at, func(o object) {
		s.SetConditionBecause(o, "CreateJob", "False", "CreateError", message)
		s.SetConditionBecause(o, "Ready", "False", "CreateError", message)
		tree.MergePatch(tree.Branch(o, "status"), object{"failureReason": "CreateError", "failureMessage": reason})
	})
	s.Edit(machineAt(machine), func(o object) { setMachineCondition(s, o, "InfrastructureReady", "False", "CreateError", message) })
}

// removeMachine starts a deletion, which takes some steps. A finalizer that is held by the name of the machine or of
// its MachineDeployment prolongs it. Without its credential no delete job is made, and the machine stays (args.go).
func removeMachine(s *core.Server, cluster kinds.Ref, machine object) {
	instance := infrastructureOf(s, machine)
	for r, finalizer := range map[kinds.Ref]string{machineAt(machine): machineFinalizer, instance: "wrangler.cattle.io/machine-provision-remove"} {
		s.Edit(r, func(o object) {
			tree.AddFinalizers(o, finalizer)
			tree.Set(o, "metadata.deletionTimestamp", s.Timestamp())
		})
	}
	s.Edit(machineAt(machine), func(o object) { tree.Set(o, "status.phase", "Deleting") })
	var finish func()
	finish = func() {
		credential, isGlobal := strings.CutPrefix(tree.Str(s.Get(instance), credentialPath), kinds.GlobalData+":")
		if !tree.Deleting(s.Get(machineAt(machine))) {
			return // It went with its cluster.
		}
		if s.Held(instance.Name) || s.Held(tree.Label(machine, deploymentNameKey)) || isGlobal && s.Get(kinds.Secrets.At(kinds.GlobalData, credential)) == nil {
			s.Park(finish)
			return
		}
		s.EraseWhere(kinds.Nodes.At(tree.Str(s.Get(cluster), "status.clusterName"), ""), tree.Has("status.nodeName", instance.Name))
		s.Erase(machineAt(machine))
		followLater(s, cluster)
	}
	s.Later(func() { s.Later(func() { s.Later(finish) }) })
}

// machineDeleted follows a client's delete. The MachineSet makes a successor without waiting for the old machine to go
// (cluster-api, internal/controllers/machineset).
func machineDeleted(s *core.Server, r kinds.Ref) {
	machine := s.Get(r)
	if tree.Label(machine, poolNameKey) == "" {
		return
	}
	cluster := kinds.ClustersV2.At(r.Namespace, tree.Label(machine, clusterNameKey))
	removeMachine(s, cluster, machine)
	followLater(s, cluster)
}

// adoptNodes gives each node of a custom cluster its Machine (pkg/controllers/capr/unmanaged/controller.go).
// A cluster that was connected without nodes gets one that has every role.
func adoptNodes(s *core.Server, r kinds.Ref, cluster object) {
	nodes := s.Where(kinds.Nodes.At(tree.Str(cluster, "status.clusterName"), ""), func(o object) bool { return tree.Label(o, poolNameKey) == "" })
	if len(nodes)+len(pools(cluster))+len(partsOf(s, capiMachines, r)) == 0 {
		nodes = []object{{"spec": object{"requestedHostname": "node", "etcd": true, "controlPlane": true, "worker": true}}}
	}
	for _, node := range nodes {
		name := tree.Str(node, "spec.requestedHostname")
		machine := object{"metadata": object{"labels": object{clusterNameKey: r.Name}}, "spec": object{"clusterName": r.Name}}
		for role, key := range map[string]string{"etcd": etcdKey, "controlPlane": controlPlaneKey, "worker": workerKey} {
			if tree.Flag(node, "spec."+role) {
				tree.SetLabel(machine, key, "true")
			}
		}
		markRunning(s, machine, name)
		s.Ensure(capiMachines.At(r.Namespace, "custom-"+r.Name+"-"+name), tree.OwnedBy(cluster, machine))
	}
}
