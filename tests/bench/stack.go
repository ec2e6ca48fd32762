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

	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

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
	prefix      string
}

// live takes a new stack through a workload.
func (b bench) live(ctx context.Context, target string, provider plugin, work workload) (samples []sample, err error) {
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
		workload: work, prefix: "bench-" + strings.ToLower(rand.Text()[:5]),
	}
	defer s.proxy.Close()
	if err := errors.Join(s.install(b.ours), s.prepare(ctx, to.token, b.checkpoints)); err != nil {
		return nil, err
	}
	for _, op := range work.setup {
		if _, err := s.measure(ctx, op); err != nil {
			return nil, err
		}
	}
	if err := s.install(provider); err != nil {
		return nil, err
	}
	for _, op := range work.measured {
		if target == realRancher {
			time.Sleep(b.rest)
		}
		fmt.Fprintf(b.trace, "%s: %s\n", provider.name, op.name)
		measured, err := s.measure(ctx, op)
		if err != nil {
			_, leftBehind := s.measure(context.WithoutCancel(ctx), destroy)
			return nil, fmt.Errorf("%s: %w", provider.name, errors.Join(err, leftBehind))
		}
		samples = append(samples, measured)
	}
	return samples, nil
}

func (s *stack) prepare(ctx context.Context, token string, checkpoints bool) error {
	s.env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "RANCHER_") || strings.HasPrefix(variable, "PULUMI_")
	})
	s.env = append(s.env,
		"RANCHER_URL="+s.proxy.URL, "RANCHER_TOKEN_KEY="+token, "RANCHER_INSECURE=true",
		"PULUMI_HOME="+s.dir, "PULUMI_BACKEND_URL=file://"+s.dir, "PULUMI_CONFIG_PASSPHRASE="+password,
		"PULUMI_SKIP_UPDATE_CHECK=true", "PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION=true", "PULUMI_IGNORE_AMBIENT_PLUGINS=true",
		"PULUMI_SKIP_CHECKPOINTS="+strconv.FormatBool(!checkpoints),
	)
	if err := os.WriteFile(filepath.Join(s.dir, "Pulumi.yaml"), []byte("name: bench\nruntime: go\n"), 0o600); err != nil {
		return err
	}
	_, err := s.run(ctx, "stack", "init", "bench")
	return err
}

// install makes a provider the stack's one plugin. The program names no version, so any will do.
func (s *stack) install(provider plugin) error {
	folder := filepath.Join(s.dir, "plugins", "resource-rancher2-v1.0.0")
	return errors.Join(os.RemoveAll(folder), os.MkdirAll(folder, 0o700), os.Symlink(provider.path, filepath.Join(folder, pluginFile)))
}

func (s *stack) measure(ctx context.Context, op operation) (sample, error) {
	client, stop, err := serve(func(ctx *pulumi.Context) error { return s.workload.program(ctx, s.prefix, op.edited) })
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
