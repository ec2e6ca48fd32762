package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// operation is one command in a stack's life.
type operation struct {
	name   string
	args   []string
	edited bool
}

var operations = []operation{
	{name: "up", args: []string{"up", "--yes", "--skip-preview"}},
	{name: "preview", args: []string{"preview", "--expect-no-changes"}},
	{name: "refresh", args: []string{"refresh", "--yes", "--skip-preview"}},
	{name: "update", args: []string{"up", "--yes", "--skip-preview"}, edited: true},
	{name: "destroy", args: []string{"destroy", "--yes", "--skip-preview"}, edited: true},
}

// sample is one operation, measured once.
type sample struct {
	wall time.Duration
	traffic
	usage
}

// stack is a throwaway project, with a Pulumi home that holds one plugin.
type stack struct {
	pulumi, dir string
	env         []string
	proxy       *proxy
	workload    workload
}

// live takes a new stack through every operation.
func (b bench) live(ctx context.Context, target string, provider plugin, size int) (samples []sample, err error) {
	to, err := b.connect(ctx, target)
	if err != nil {
		return nil, err
	}
	defer to.stop()
	dir, err := os.MkdirTemp("", "rancher2-bench-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	s := &stack{
		pulumi: b.pulumi, dir: dir, proxy: startProxy(to, b.trace),
		workload: workload{prefix: "bench-" + strings.ToLower(rand.Text()[:5]), teams: size / teamSize},
	}
	defer s.proxy.Close()
	if err := s.prepare(ctx, provider, to.token, b.checkpoints); err != nil {
		return nil, err
	}
	for _, op := range operations {
		if target == realRancher {
			time.Sleep(b.rest)
		}
		fmt.Fprintf(b.trace, "%s: %s\n", provider.name, op.name)
		measured, err := s.measure(ctx, op)
		if err != nil {
			_, leftBehind := s.measure(context.WithoutCancel(ctx), operations[len(operations)-1])
			return nil, fmt.Errorf("%s: %w", provider.name, errors.Join(err, leftBehind))
		}
		samples = append(samples, measured)
	}
	return samples, nil
}

func (s *stack) prepare(ctx context.Context, provider plugin, token string, checkpoints bool) error {
	s.env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "RANCHER_") || strings.HasPrefix(variable, "PULUMI_")
	})
	s.env = append(s.env,
		"RANCHER_URL="+s.proxy.URL, "RANCHER_TOKEN_KEY="+token, "RANCHER_INSECURE=true",
		"PULUMI_HOME="+s.dir, "PULUMI_BACKEND_URL=file://"+s.dir, "PULUMI_CONFIG_PASSPHRASE="+password,
		"PULUMI_SKIP_UPDATE_CHECK=true", "PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION=true", "PULUMI_IGNORE_AMBIENT_PLUGINS=true",
		"PULUMI_SKIP_CHECKPOINTS="+strconv.FormatBool(!checkpoints),
	)
	// The program names no version, so any will do.
	installed := filepath.Join(s.dir, "plugins", "resource-rancher2-v1.0.0")
	if err := errors.Join(
		os.MkdirAll(installed, 0o700),
		os.Symlink(provider.path, filepath.Join(installed, pluginFile)),
		os.WriteFile(filepath.Join(s.dir, "Pulumi.yaml"), []byte("name: bench\nruntime: go\n"), 0o600),
	); err != nil {
		return err
	}
	_, err := s.run(ctx, "stack", "init", "bench")
	return err
}

func (s *stack) measure(ctx context.Context, op operation) (sample, error) {
	s.workload.edited = op.edited
	client, stop, err := serve(s.workload.run)
	if err != nil {
		return sample{}, err
	}
	defer stop()
	return s.run(ctx, append(slices.Clip(op.args), "--parallel", "16", "--client", client)...)
}

func (s *stack) run(ctx context.Context, args ...string) (sample, error) {
	var output bytes.Buffer
	cmd := exec.CommandContext(ctx, s.pulumi, append(args, "--non-interactive", "--color=never")...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = s.dir, s.env, &output, &output
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) } // so that what it made reaches state
	start := time.Now()
	if err := cmd.Start(); err != nil {
		return sample{}, err
	}
	used := watchPlugins(cmd.Process.Pid)
	err := cmd.Wait()
	if err != nil {
		err = fmt.Errorf("pulumi %s: %w\n%s", args[0], err, &output)
	}
	return sample{wall: time.Since(start), traffic: s.proxy.take(), usage: used()}, err
}
