package main

import (
	"context"
	"net"

	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/emptypb"
)

// host runs the workload in this process, so that no language's start-up is part of a measurement.
// The Automation API would do so too, but follows each operation with two more commands.
type host struct {
	rpc.UnimplementedLanguageRuntimeServer
	program pulumi.RunFunc
}

// serve returns the address to give the CLI as --client.
func serve(program pulumi.RunFunc) (address string, stop func(), err error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", nil, err
	}
	server := grpc.NewServer()
	rpc.RegisterLanguageRuntimeServer(server, host{program: program})
	go func() { _ = server.Serve(listener) }()
	return listener.Addr().String(), server.Stop, nil
}

func (host) GetPluginInfo(context.Context, *emptypb.Empty) (*rpc.PluginInfo, error) {
	return &rpc.PluginInfo{Version: "1.0.0"}, nil
}

func (host) GetRequiredPackages(context.Context, *rpc.GetRequiredPackagesRequest) (*rpc.GetRequiredPackagesResponse, error) {
	return &rpc.GetRequiredPackagesResponse{}, nil
}

func (h host) Run(ctx context.Context, req *rpc.RunRequest) (*rpc.RunResponse, error) {
	run, err := pulumi.NewContext(ctx, pulumi.RunInfo{
		MonitorAddr: req.GetMonitorAddress(), Project: req.GetProject(), Stack: req.GetStack(),
		Parallel: req.GetParallel(), DryRun: req.GetDryRun(),
	})
	if err != nil {
		return nil, err
	}
	defer run.Close()
	return &rpc.RunResponse{}, pulumi.RunWithContext(run, h.program)
}
