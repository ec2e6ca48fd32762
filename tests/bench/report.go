package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
)

// results holds the samples of one target and size.
type results map[cell][]sample

type cell struct{ provider, operation string }

// median is the lower one of an even number, so that it is always a value that was measured.
func median[T cmp.Ordered](values []T) T {
	return slices.Sorted(slices.Values(values))[(len(values)-1)/2]
}

func column[T any](samples []sample, of func(sample) T) (values []T) {
	for _, s := range samples {
		values = append(values, of(s))
	}
	return values
}

func seconds(s sample) float64 { return s.wall.Seconds() }
func megabytes(s sample) int   { return s.peakKiB * 1024 / 1e6 }

// write prints a Markdown table of medians.
func (r results) write(out io.Writer, title string, operations []operation, providers []plugin) {
	fmt.Fprintf(out, "\n### %s\n\n", title)
	fmt.Fprintln(out, "| Operation | Provider | Seconds (range) | × floor | Server busy, s | Requests | Connections | kB | Peak MB | Private MB | Plugin CPU, s | Engine CPU, s |")
	fmt.Fprintln(out, "|---|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|")
	for _, op := range operations {
		floor := median(column(r[cell{"floor", op.name}], seconds))
		for _, provider := range providers {
			samples := r[cell{provider.name, op.name}]
			wall := column(samples, seconds)
			fmt.Fprintf(out, "| %s | %s | %.2f (%.2f–%.2f) | %.2f | %.2f | %d | %d | %d | %d | %d | %.2f | %.2f |\n",
				op.name, provider.name, median(wall), slices.Min(wall), slices.Max(wall), median(wall)/floor,
				median(column(samples, func(s sample) float64 { return s.busy.Seconds() })),
				median(column(samples, func(s sample) int { return s.requests })),
				median(column(samples, func(s sample) int { return s.connections })),
				median(column(samples, func(s sample) int { return s.bytes / 1000 })),
				median(column(samples, megabytes)),
				median(column(samples, func(s sample) int { return s.privateKiB * 1024 / 1e6 })),
				median(column(samples, func(s sample) float64 { return s.cpu.Seconds() })),
				median(column(samples, func(s sample) float64 { return s.engineCPU.Seconds() })))
		}
	}
}

func writeStartups(out io.Writer, plugins []plugin, samples map[string][]sample) {
	fmt.Fprint(out, "\n### From launch to first answer\n\n| Plugin | Milliseconds (range) | × empty | Peak MB |\n|---|--:|--:|--:|\n")
	milliseconds := func(s sample) float64 { return 1000 * seconds(s) }
	empty := median(column(samples["empty"], milliseconds))
	for _, p := range plugins {
		own := column(samples[p.name], milliseconds)
		fmt.Fprintf(out, "| %s | %.1f (%.1f–%.1f) | %.2f | %d |\n",
			p.name, median(own), slices.Min(own), slices.Max(own), median(own)/empty, median(column(samples[p.name], megabytes)))
	}
}
