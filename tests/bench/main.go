// Command bench times a stack's life through the real Pulumi engine, for this provider, for a provider with
// no logic (the floor) and for any other (a peer). It prints Markdown. `make bench` builds and runs it.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"time"
)

const pluginFile = "pulumi-resource-rancher2"

type plugin struct{ name, path string }

// bench is what the flags ask for.
type bench struct {
	pulumi, bin        string
	ours, floor, empty plugin
	peers              []plugin
	targets            []string
	sizes              []int
	clusters           int
	repeats, starts    int
	rest               time.Duration
	checkpoints        bool
	trace              io.Writer
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	b, err := parseFlags(os.Args[1:])
	if err == nil {
		err = b.run(ctx, os.Stdout)
	}
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func (b bench) run(ctx context.Context, out io.Writer) error {
	fmt.Fprintf(out, "%s/%s, %d cores, medians of %d\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), b.repeats)
	for _, target := range b.targets {
		for _, size := range b.sizes {
			if err := b.compare(ctx, out, target, teams(size)); err != nil {
				return err
			}
		}
	}
	if b.clusters > 0 {
		if err := b.compare(ctx, out, clustersTarget, clusters(b.clusters)); err != nil {
			return err
		}
	}
	if b.starts <= 0 {
		return nil
	}
	plugins := append([]plugin{b.ours, b.empty}, b.peers...)
	times, err := startups(ctx, plugins, b.starts)
	if err == nil {
		writeStartups(out, plugins, times)
	}
	return err
}

// compare lets the providers take turns, and turns at going first, so that a server's moods hit them alike.
func (b bench) compare(ctx context.Context, out io.Writer, target string, work workload) error {
	providers, title := []plugin{b.ours, b.floor}, "Sandbox, "+target+" a request"
	if target == realRancher {
		providers, title = append(providers, b.peers...), "Rancher"
	}
	measured := results{}
	for repeat := range b.repeats {
		for turn := range providers {
			provider := providers[(turn+repeat)%len(providers)]
			samples, err := b.live(ctx, target, provider, work)
			if err != nil {
				return err
			}
			for i, op := range work.measured {
				key := cell{provider.name, op.name}
				measured[key] = append(measured[key], samples[i])
			}
		}
	}
	measured.write(out, title+", "+work.title, work.measured, providers)
	return nil
}
