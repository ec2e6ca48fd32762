package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

func parseFlags(args []string) (bench, error) {
	b, flags, defaultTargets := bench{trace: io.Discard}, flag.NewFlagSet("bench", flag.ExitOnError), "0s,50ms"
	if os.Getenv("RANCHER_URL") != "" {
		defaultTargets += "," + realRancher
	}
	sizes := flags.String("sizes", "10,100,1000", "numbers of resources, each a multiple of 10")
	targets := flags.String("targets", defaultTargets, "servers: a sandbox with that delay for each request, or 'rancher' for RANCHER_URL")
	peer := flags.String("peer", "", "folder with another "+pluginFile+" to compare with, on a real Rancher")
	trace := flags.Bool("trace", false, "print every request on standard error")
	flags.IntVar(&b.repeats, "repeats", 5, "runs of each provider, target and size")
	flags.IntVar(&b.clusters, "clusters", 100, "clusters to refresh on the sandbox; 0 skips it")
	flags.IntVar(&b.starts, "starts", 31, "launches of each plugin for the start-up time; 0 skips it")
	flags.DurationVar(&b.rest, "rest", 2*time.Second, "pause before each operation on a real Rancher, for its controllers to settle")
	flags.BoolVar(&b.checkpoints, "checkpoints", false, "let the engine rewrite the whole state file at every step")
	flags.StringVar(&b.pulumi, "pulumi", "pulumi", "the Pulumi CLI")
	flags.StringVar(&b.bin, "bin", "bin", "folder that 'make build bench-programs' fills")
	_ = flags.Parse(args) // It exits on an error.

	errs := []error{findProgram("-pulumi", &b.pulumi)}
	if flags.NArg() > 0 {
		errs = append(errs, fmt.Errorf("unexpected argument %q; see -help", flags.Arg(0)))
	}
	if b.repeats < 1 {
		errs = append(errs, errors.New("-repeats must be at least 1"))
	}
	for _, text := range items(*sizes) {
		size, _ := strconv.Atoi(text)
		if b.sizes = append(b.sizes, size); size <= 0 || size%teamSize != 0 {
			errs = append(errs, fmt.Errorf("-sizes: %q is not a positive multiple of %d", text, teamSize))
		}
	}
	b.targets = items(*targets)
	for _, target := range b.targets {
		if _, err := time.ParseDuration(target); err != nil && target != realRancher {
			errs = append(errs, fmt.Errorf("-targets: %q is neither a delay, such as 50ms, nor %q", target, realRancher))
		}
	}
	b.ours, b.floor, b.empty = plugin{"ours", filepath.Join(b.bin, pluginFile)},
		plugin{"floor", filepath.Join(b.bin, "bench", "floor")}, plugin{"empty", filepath.Join(b.bin, "bench", "empty")}
	errs = append(errs, findProgram("-bin", &b.ours.path), findProgram("-bin", &b.floor.path), findProgram("-bin", &b.empty.path))
	if *peer != "" {
		b.peers = []plugin{{"peer", filepath.Join(*peer, pluginFile)}}
		errs = append(errs, findProgram("-peer", &b.peers[0].path))
	}
	if *trace {
		b.trace = os.Stderr
	}
	return b, errors.Join(errs...)
}

func items(list string) []string { return strings.Fields(strings.ReplaceAll(list, ",", " ")) }

// findProgram makes path absolute, since stacks run in folders of their own.
func findProgram(flagName string, path *string) (err error) {
	if *path, err = exec.LookPath(*path); err != nil {
		return fmt.Errorf("%s: %w", flagName, err)
	}
	*path, err = filepath.Abs(*path)
	return err
}
