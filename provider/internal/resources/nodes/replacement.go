package nodes

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterref"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/rollout"
)

// MachineReplacementArgs asks for a new machine in place of one.
type MachineReplacementArgs struct {
	// ClusterID is the cluster: a ClusterV2's `clusterV1Id`, or its own ID.
	ClusterID string `pulumi:"clusterId" provider:"replaceOnChanges" wire:"-"`
	// MachineName is the machine to delete, as `getMachines` names it. Write the name itself: one that the program
	// looks up changes with each replacement, and so asks for another.
	MachineName string `pulumi:"machineName" provider:"replaceOnChanges" wire:"-"`
	engine.Disruptive
}

// MachineReplacementState is a replacement that was asked for.
type MachineReplacementState struct {
	MachineReplacementArgs
	// SuccessorName is the machine that took its place.
	SuccessorName string `pulumi:"successorName" wire:"-"`
	// SuccessorNodeName is the node of that machine.
	SuccessorNodeName string `pulumi:"successorNodeName" wire:"-"`
	// Pool is the pool of both machines.
	Pool string `pulumi:"pool" wire:"-"`
	// EarlierMachines are the machines that the pool had before, the replaced one among them.
	EarlierMachines []string `pulumi:"earlierMachines" wire:"-"`
	// ClusterName is the cluster's name.
	ClusterName string `pulumi:"clusterName" wire:"-"`
	// FleetNamespace is the cluster's Fleet workspace.
	FleetNamespace string `pulumi:"fleetNamespace" wire:"-"`
}

type replacementOp = engine.Op[MachineReplacementArgs, MachineReplacementState]

// MachineReplacement deletes one machine of a pool, once, and waits until its successor is healthy. The machine is
// drained first if its pool has `drainBeforeDelete`. The replacements of one cluster take turns.
//
// It counts as a disruption. Whatever the policy, it refuses unless the other healthy etcd machines are a majority,
// and another control-plane machine is healthy. Deleting the resource changes nothing.
var MachineReplacement = engine.Resource[MachineReplacementArgs, MachineReplacementState]{
	Name:             "MachineReplacement",
	Import:           engine.NoImport("it stands for a request, and getMachines lists the machines that exist"),
	Unique:           []string{},
	TakesClusterV2ID: true,
	Timeout:          time.Hour,
	API: func(_ string, state MachineReplacementState) engine.API {
		return clusterref.Provisioned(state.FleetNamespace, state.ClusterName)
	},
	Validate: validateReplacement,
	Plan: func(plan *engine.Plan[MachineReplacementArgs, MachineReplacementState]) {
		if plan.State.SuccessorName == "" {
			plan.Renew("successorName", "successorNodeName")
		}
	},
	// The wait is part of the turn, so it is no Finish step.
	Create: func(ctx context.Context, op *replacementOp) error {
		return inTurn(ctx, op, deleteMachine, awaitSuccessor)
	},
	Update: func(ctx context.Context, op *replacementOp) error {
		if op.State.SuccessorName != "" {
			return nil
		}
		return inTurn(ctx, op, awaitSuccessor)
	},
	Delete: func(context.Context, *replacementOp) error { return nil },
}

func validateReplacement(ctx context.Context, check *engine.Check[MachineReplacementArgs]) {
	if !check.IsNew() {
		return // Pulumi checks a replacement again, as a new resource.
	}
	name := strings.TrimSpace(check.Args.MachineName)
	check.Disrupt(engine.Disruption{Kind: engine.Replaces, Path: "machineName", Effect: "replace " + called("machine", name)})
	if client, asks := check.Server("clusterId", "machineName"); asks {
		// The same run may yet add the machines that make it safe.
		if seen, err := takeRoster(ctx, client, check.Args.ClusterID); err == nil && seen.objection(name) != "" {
			check.Note("machineName", "as things stand this will be refused: %s", seen.objection(name))
		}
	}
}

// turns holds the UIDs of the clusters in which a replacement is under way. Two at once would each count on the other's machine.
var turns sync.Map

func inTurn(ctx context.Context, op *replacementOp, steps ...engine.Step[MachineReplacementArgs, MachineReplacementState]) error {
	cluster, err := clusterref.GetProvisionedCluster(ctx, op.Client, op.Args.ClusterID)
	if err != nil {
		return fmt.Errorf("clusterId: %w", err)
	}
	defer turns.CompareAndDelete(cluster.UID(), op)
	err = op.Wait(ctx, func(context.Context) (await.Status, error) {
		holder, _ := turns.LoadOrStore(cluster.UID(), op)
		return await.Status{Done: holder == op, Message: "waiting for another machine's replacement"}, nil
	})
	for _, step := range steps {
		if err == nil {
			err = step(ctx, op)
		}
	}
	return err
}

func deleteMachine(ctx context.Context, op *replacementOp) error {
	name := strings.TrimSpace(op.Args.MachineName)
	seen, err := takeRoster(ctx, op.Client, op.Args.ClusterID)
	if err != nil {
		return err
	}
	if objection := seen.objection(name); objection != "" {
		return errors.New("machineName: " + objection)
	}
	state, object := &op.State, rancher.Find(seen.objects, name, "metadata", "name")
	machine, _ := seen.find(name)
	state.FleetNamespace, state.ClusterName, state.Pool = seen.cluster.String("metadata", "namespace"), seen.cluster.String("metadata", "name"), machine.Pool
	for _, m := range seen.machines {
		if m.Pool == machine.Pool {
			state.EarlierMachines = append(state.EarlierMachines, m.Name)
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	lasting, stop := engine.WithGracePeriod(ctx) // so that state learns of a delete that Ctrl-C overtakes
	defer stop()
	api := engine.Kube{APIVersion: object.String("apiVersion"), Kind: "Machine", Namespace: state.FleetNamespace, Name: name}
	err = op.Wait(lasting, await.Success(func(ctx context.Context) error {
		if _, err := op.Client.DeleteOnly(ctx, api.ObjectPath(), object.UID()); !rancher.IsNotFound(err) && !rancher.IsAnotherObject(err) {
			return err
		}
		return nil // it has gone already
	}))
	if err != nil {
		return err
	}
	op.ID = state.FleetNamespace + "/" + name
	return nil
}

func awaitSuccessor(ctx context.Context, op *replacementOp) error {
	state, watch := &op.State, rollout.Watch{}
	return op.Wait(ctx, func(ctx context.Context) (await.Status, error) {
		seen, err := takeRoster(ctx, op.Client, state.FleetNamespace+"/"+state.ClusterName)
		if err != nil {
			return await.Status{}, err
		}
		pool := rancher.Find(rollout.Pools(seen.cluster), state.Pool, "name")
		if pool == nil {
			return await.Status{}, fmt.Errorf("the cluster no longer has the pool %q, so the machine gets no successor", state.Pool)
		}
		_, remains := seen.find(strings.TrimSpace(op.Args.MachineName))
		i := slices.IndexFunc(seen.machines, func(m Machine) bool {
			return m.Pool == state.Pool && m.Healthy && !slices.Contains(state.EarlierMachines, m.Name)
		})
		if i >= 0 && !remains {
			state.SuccessorName, state.SuccessorNodeName = seen.machines[i].Name, seen.machines[i].NodeName
			return await.Done, nil
		}
		status := await.Pending("waiting for a healthy successor")
		if i >= 0 {
			status = await.Pending("waiting for the old machine to be removed")
		}
		progress, err := watch.Look(ctx, op.Client, seen.cluster, []rancher.Object{pool})
		return status.Because(strings.Join(progress, "; ")), err
	})
}
