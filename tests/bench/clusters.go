package main

import (
	"errors"
	"fmt"

	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

const (
	poolsEach = 10
	// clustersTarget is always a sandbox, since on a real server the pools would make machines.
	clustersTarget = "50ms"
)

// clusters is a refresh of that many clusters.
func clusters(count int) workload {
	return workload{
		title: fmt.Sprintf("%d clusters of %d pools", count, poolsEach),
		setup: []operation{up}, measured: []operation{refresh},
		program: func(ctx *pulumi.Context, prefix string, _ bool) error {
			var err error
			for i := range count {
				name := fmt.Sprintf("%s-%d", prefix, i)
				err = errors.Join(err, ctx.RegisterResource("rancher2:index/clusterV2:ClusterV2", name, pulumi.Map{
					"name": pulumi.String(name), "kubernetesVersion": pulumi.String("v1.34.3+rke2r1"),
					"waitFor": pulumi.String("created"), "rkeConfig": pulumi.Map{"machinePools": pools()},
				}, &pulumi.CustomResourceState{}))
			}
			return err
		},
	}
}

func pools() (all pulumi.Array) {
	for i := range poolsEach {
		leads := pulumi.Bool(i == 0)
		all = append(all, pulumi.Map{
			"name": pulumi.Sprintf("pool-%d", i), "quantity": pulumi.Int(1), "labels": pulumi.StringMap{"zone": pulumi.String("a")},
			"machineConfig": pulumi.Map{"kind": pulumi.String("DigitaloceanConfig"), "name": pulumi.String("machines")},
			"etcdRole":      leads, "controlPlaneRole": leads, "workerRole": !leads,
		})
	}
	return all
}
