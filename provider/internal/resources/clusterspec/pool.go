package clusterspec

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// MachinePool is a set of like machines that Rancher makes and replaces.
type MachinePool struct {
	// Name identifies the pool in its cluster. A new name makes a new pool, and removes the old one.
	Name string `pulumi:"name"`
	// MachineConfig is the template of the machines.
	MachineConfig MachineConfigRef `pulumi:"machineConfig" wire:"machineConfigRef"`
	// CloudCredentialSecretName is the ID of the CloudCredential that makes the machines, in place of the cluster's.
	CloudCredentialSecretName string `pulumi:"cloudCredentialSecretName,optional"`
	// EtcdRole makes the machines run etcd.
	EtcdRole bool `pulumi:"etcdRole,optional"`
	// ControlPlaneRole makes the machines run the Kubernetes control plane.
	ControlPlaneRole bool `pulumi:"controlPlaneRole,optional"`
	// WorkerRole makes the machines run workloads.
	WorkerRole bool `pulumi:"workerRole,optional"`
	// Quantity is how many machines there are. With autoscaling it is only how many the pool starts with.
	Quantity int `pulumi:"quantity,optional" default:"1"`
	// AutoscalingMinSize is the fewest machines that the autoscaler leaves. Autoscaling needs both sizes,
	// Rancher Prime, the feature `cluster-autoscaling` and the setting `cluster-autoscaler-chart-repository`.
	AutoscalingMinSize *int `pulumi:"autoscalingMinSize,optional" since:"2.13"`
	// AutoscalingMaxSize is the most machines that the autoscaler makes.
	AutoscalingMaxSize *int `pulumi:"autoscalingMaxSize,optional" since:"2.13"`
	// Paused stops Rancher from rolling changes out to the pool.
	Paused bool `pulumi:"paused,optional"`
	// MachineOS is `linux` or `windows`.
	MachineOS string `pulumi:"machineOs,optional" wire:"machineOS" default:"linux"`
	// HostnameLengthLimit is the longest host name that a machine gets, from 10 to 63.
	HostnameLengthLimit int `pulumi:"hostnameLengthLimit,optional" wire:",omitzero"`
	// MachineLabels are the labels of the pool's nodes.
	MachineLabels map[string]string `pulumi:"machineLabels,optional" wire:"labels"`
	// Taints are the taints of the pool's nodes.
	Taints []Taint `pulumi:"taints,optional"`
	// Labels are the labels of the pool's MachineDeployment.
	Labels map[string]string `pulumi:"labels,optional" wire:"machineDeploymentLabels"`
	// Annotations are the annotations of the pool's MachineDeployment.
	Annotations map[string]string `pulumi:"annotations,optional" wire:"machineDeploymentAnnotations"`
	// RollingUpdate paces the replacement of machines.
	RollingUpdate *RollingUpdate `pulumi:"rollingUpdate,optional"`
	// DrainBeforeDelete drains a node before its machine is deleted.
	DrainBeforeDelete bool `pulumi:"drainBeforeDelete,optional"`
	// NodeDrainTimeout is how many seconds `drainBeforeDelete` may take. 0 is no limit.
	NodeDrainTimeout int `pulumi:"nodeDrainTimeout,optional" wire:"drainBeforeDeleteTimeout,seconds"`
	// UnhealthyNodeTimeoutSeconds is how long a node may be unhealthy before its machine is replaced.
	// Without it, none is replaced for its health.
	UnhealthyNodeTimeoutSeconds int `pulumi:"unhealthyNodeTimeoutSeconds,optional" wire:"unhealthyNodeTimeout,seconds"`
	// NodeStartupTimeoutSeconds is how long a new machine has to join before it counts as unhealthy.
	NodeStartupTimeoutSeconds int `pulumi:"nodeStartupTimeoutSeconds,optional" wire:"nodeStartupTimeout,seconds,omitzero"`
	// MaxUnhealthy stops the replacement of unhealthy machines while there are more than this number or percentage.
	MaxUnhealthy string `pulumi:"maxUnhealthy,optional"`
	// UnhealthyRange allows the replacement of unhealthy machines only while their count is in a range such as `[1-3]`.
	UnhealthyRange string `pulumi:"unhealthyRange,optional"`
}

// MachineConfigRef names a MachineConfigV2 in the cluster's Fleet namespace.
type MachineConfigRef struct {
	Kind       string `pulumi:"kind"`                // The config's `kind`.
	Name       string `pulumi:"name"`                // The config's `name`.
	APIVersion string `pulumi:"apiVersion,optional"` // The API version, for a template that is not a MachineConfigV2.
}

// Taint keeps pods off a node unless they tolerate it.
type Taint struct {
	// Key is the taint's key.
	Key string `pulumi:"key"`
	// Value is the taint's value, which may be empty.
	Value string `pulumi:"value" wire:",keepempty"`
	// Effect is `NoSchedule`, `PreferNoSchedule` or `NoExecute`.
	Effect string `pulumi:"effect,optional" default:"NoSchedule"`
}

// RollingUpdate paces the replacement of a pool's machines.
type RollingUpdate struct {
	// MaxSurge is how many machines may be added during a replacement: a number or a percentage. Unset, it is 1.
	MaxSurge string `pulumi:"maxSurge,optional" wire:",intorstring"`
	// MaxUnavailable is how many machines may be missing during a replacement: a number or a percentage. Unset, it is 0.
	MaxUnavailable string `pulumi:"maxUnavailable,optional" wire:",intorstring"`
}

// PoolDefaults holds values for pools that give none.
type PoolDefaults struct {
	// HostnameLengthLimit is the longest host name that a machine gets, from 10 to 63.
	HostnameLengthLimit int `pulumi:"hostnameLengthLimit,optional" wire:",omitzero"`
}

const (
	// PoolNameLabel names the pool on each of its machines.
	PoolNameLabel = "rke.cattle.io/rke-machine-pool-name"
	// PoolsPath is the property that holds a cluster's pools.
	PoolsPath = "rkeConfig.machinePools"
)

// PoolPath is the property of one pool.
func PoolPath(i int) string { return fmt.Sprintf("%s[%d]", PoolsPath, i) }

var taintEffects = []string{"NoSchedule", "PreferNoSchedule", "NoExecute"}

// CheckEffect refuses an effect that Kubernetes does not have.
func (t Taint) CheckEffect() error {
	if slices.Contains(taintEffects, t.Effect) {
		return nil
	}
	return fmt.Errorf("%q is not one of %s%s", t.Effect, strings.Join(taintEffects, ", "), shape.DidYouMean(t.Effect, taintEffects))
}
