package main

import (
	"context"
	"fmt"
	"os/exec"
	"strconv"
	"syscall"
	"time"

	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/protobuf/types/known/emptypb"
)

// startups starts the plugins in turn, and returns each one's samples.
func startups(ctx context.Context, plugins []plugin, repeats int) (map[string][]sample, error) {
	times := map[string][]sample{}
	for range repeats {
		for _, p := range plugins {
			took, err := firstAnswer(ctx, p.path)
			if err != nil {
				return nil, err
			}
			times[p.name] = append(times[p.name], took)
		}
	}
	return times, nil
}

// firstAnswer measures a plugin from its launch to its reply to GetPluginInfo.
func firstAnswer(ctx context.Context, path string) (sample, error) {
	cmd := exec.Command(path)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // A bridged plugin has a child to end too.
	defer func() {
		if cmd.Process != nil {
			_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
			_ = cmd.Wait()
		}
	}()
	var port int
	start := time.Now()
	if err := startAndRead(cmd, &port); err != nil {
		return sample{}, err
	}
	conn, err := grpc.NewClient(fmt.Sprintf("127.0.0.1:%d", port), grpc.WithTransportCredentials(insecure.NewCredentials()))
	if err != nil {
		return sample{}, err
	}
	defer conn.Close()
	_, err = rpc.NewResourceProviderClient(conn).GetPluginInfo(ctx, &emptypb.Empty{})
	measured, pid := sample{wall: time.Since(start)}, strconv.Itoa(cmd.Process.Pid)
	for _, process := range append(descendants(pid), pid) {
		measured.peakKiB += memoryKiB(process, peakResident)
	}
	return measured, err
}
