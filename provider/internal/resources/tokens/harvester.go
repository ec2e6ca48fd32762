package tokens

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// HarvesterKubeconfigArgs declares the access of one guest cluster to Harvester.
type HarvesterKubeconfigArgs struct {
	// ClusterID is the Harvester cluster, as Rancher has imported it.
	ClusterID string `pulumi:"clusterId" provider:"replaceOnChanges" wire:"-"`
	// Namespace is the namespace in Harvester that holds the guest cluster's virtual machines.
	Namespace string `pulumi:"namespace" provider:"replaceOnChanges" wire:"metadata.namespace,dnslabel"`
	// ServiceAccountName names the account that is made for the guest cluster, usually after that cluster.
	ServiceAccountName string `pulumi:"serviceAccountName" provider:"replaceOnChanges" wire:"metadata.name,dnssubdomain"`
}

// HarvesterKubeconfigState is a guest cluster's kubeconfig for Harvester.
type HarvesterKubeconfigState struct {
	HarvesterKubeconfigArgs
	// KubeConfig is the guest cluster's `cloud-provider-config`, beside `cloud-provider-name: harvester`. It does not expire.
	KubeConfig string `pulumi:"kubeConfig" provider:"secret" wire:"-"`
	// ServiceAccountExisted is true if the account was there before the resource, and so outlives it.
	ServiceAccountExisted bool `pulumi:"serviceAccountExisted" wire:"-"`
}

type harvesterOp = engine.Op[HarvesterKubeconfigArgs, HarvesterKubeconfigState]

// HarvesterKubeconfig is the kubeconfig with which a cluster that runs on Harvester gets load balancers and volumes.
//
// Harvester makes a service account for it, or uses the one of that name. Deleting the resource deletes an account
// that was made for it, which revokes the kubeconfig. One that was there before stays, and its kubeconfig with it.
var HarvesterKubeconfig = engine.Resource[HarvesterKubeconfigArgs, HarvesterKubeconfigState]{
	Name:   "HarvesterKubeconfig",
	ID:     "{clusterId}.{namespace}/{serviceAccountName}",
	Import: engine.NoImport("declare it with the name of the service account, and Harvester gives the same kubeconfig again"),
	API: func(_ string, state HarvesterKubeconfigState) engine.API {
		return engine.Kube{Cluster: state.ClusterID, APIVersion: "v1", Kind: "ServiceAccount", Namespace: state.Namespace, Name: state.ServiceAccountName}
	},
	Create: askHarvester,
	Update: askHarvester,
	Delete: func(ctx context.Context, op *harvesterOp) error {
		if state := op.State; state.ServiceAccountExisted {
			op.Warn(ctx, fmt.Sprintf("The service account %s/%s was there before, so it stays, and the kubeconfig works until it is deleted.",
				state.Namespace, state.ServiceAccountName))
			return nil
		}
		if err := unbindStorageRole(ctx, op); err != nil {
			return err
		}
		return op.Remove(ctx)
	},
}

// askHarvester may be repeated: Harvester makes only what is missing.
func askHarvester(ctx context.Context, op *harvesterOp) error {
	args := op.Args
	request := rancher.Object{
		"namespace": args.Namespace, "serviceAccountName": args.ServiceAccountName,
		"clusterRoleName": "harvesterhci.io:cloudprovider", "csiClusterRoleName": "harvesterhci.io:csi-driver",
	}
	// Unlike Harvester's own API, this one tells a cluster that is not up from one that is not Harvester.
	err := op.Wait(ctx, await.Success(func(ctx context.Context) error {
		_, err := op.Client.Get(ctx, rancher.Path("/k8s/clusters/%s/version", args.ClusterID))
		if err != nil || op.Phase != engine.Creating {
			return err
		}
		// An account that the user may not read is not known to be ours.
		_, err = op.Client.Get(ctx, op.API().ObjectPath())
		op.State.ServiceAccountExisted = err == nil || rancher.IsForbidden(err)
		if rancher.IsNotFound(err) || rancher.IsForbidden(err) {
			return nil
		}
		return err
	}))
	if err != nil {
		return err
	}
	ctx, stop := engine.WithGracePeriod(ctx)
	defer stop()
	var text string
	err = op.Wait(ctx, await.Success(func(ctx context.Context) (err error) {
		text, err = op.Client.PostForString(rancher.Repeatable(ctx), rancher.Path("/k8s/clusters/%s/v1/harvester/kubeconfig", args.ClusterID), request)
		if rancher.StatusOf(err) == http.StatusNotFound {
			return fmt.Errorf("clusterId: %s is not a Harvester cluster: %s", args.ClusterID, err.Error())
		}
		return err
	}))
	if err != nil {
		return err
	}
	if op.Phase == engine.Creating && op.State.ServiceAccountExisted {
		op.Warn(ctx, "serviceAccountName: the account exists already, and deleting whatever made it will revoke this kubeconfig too. "+
			"To rename a HarvesterKubeconfig, give it an alias.")
	}
	op.State.KubeConfig = text
	op.SetLive(rancher.Object{"metadata": map[string]any{"namespace": args.Namespace, "name": args.ServiceAccountName}})
	if parseKubeconfig(text).ownToken() == "" {
		return errors.New("the reply from Harvester is not a kubeconfig with a token")
	}
	return nil
}

// unbindStorageRole deletes the account's one cluster-wide binding, which Kubernetes does not collect with it.
// Left behind, it would grant its rights to the next account of that name.
func unbindStorageRole(ctx context.Context, op *harvesterOp) error {
	state := op.State
	path := engine.Kube{
		Cluster: state.ClusterID, APIVersion: "rbac.authorization.k8s.io/v1", Kind: "ClusterRoleBinding",
		Name: state.Namespace + "-" + state.ServiceAccountName,
	}.ObjectPath()
	err := op.Wait(ctx, await.Success(func(ctx context.Context) error {
		binding, err := op.Client.Get(ctx, path)
		if subject := rancher.Find(binding.List("subjects"), state.ServiceAccountName, "name"); subject.String("namespace") == state.Namespace {
			_, err = op.Client.Delete(ctx, path)
		}
		return err
	}))
	return rancher.UnlessHidden(err)
}
