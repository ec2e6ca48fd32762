package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

const sampleEvery = 20 * time.Millisecond

// usage is what a command's plugins took. It comes from /proc, and is zero where there is none.
type usage struct {
	peakKiB int
	cpu     time.Duration
	// engineCPU is the command's own.
	engineCPU time.Duration
}

// watchPlugins samples a process's descendants until the function that it returns is called.
func watchPlugins(pid int) func() usage {
	done, result := make(chan struct{}), make(chan usage)
	go func() {
		var used usage
		cpu := map[string]time.Duration{}
		for tick := time.Tick(sampleEvery); ; {
			peak := 0
			for _, plugin := range descendants(strconv.Itoa(pid)) {
				peak += peakKiB(plugin)
				cpu[plugin] = max(cpu[plugin], cpuTime(plugin))
			}
			used.peakKiB = max(used.peakKiB, peak)
			used.engineCPU = max(used.engineCPU, cpuTime(strconv.Itoa(pid)))
			select {
			case <-tick:
			case <-done:
				for _, spent := range cpu {
					used.cpu += spent
				}
				result <- used
				return
			}
		}
	}()
	return func() usage { close(done); return <-result }
}

func descendants(pid string) (all []string) {
	lists, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
	for _, list := range lists {
		for child := range strings.FieldsSeq(textOf(list)) {
			all = append(append(all, child), descendants(child)...)
		}
	}
	return all
}

func peakKiB(pid string) (peak int) {
	// Until it runs the plugin, a new child shares the memory of the CLI.
	if textOf("/proc/"+pid+"/comm") != "pulumi\n" {
		_, rest, _ := strings.Cut(textOf("/proc/"+pid+"/status"), "VmHWM:")
		_, _ = fmt.Sscan(rest, &peak)
	}
	return peak
}

func cpuTime(pid string) time.Duration {
	const userField, tick = 11, 10 * time.Millisecond // counted after the name
	_, rest, _ := strings.Cut(textOf("/proc/"+pid+"/stat"), ") ")
	fields := strings.Fields(rest)
	if len(fields) <= userField+1 {
		return 0
	}
	user, _ := strconv.Atoi(fields[userField])
	system, _ := strconv.Atoi(fields[userField+1])
	return time.Duration(user+system) * tick
}

// textOf is empty for a process that has ended.
func textOf(path string) string {
	text, _ := os.ReadFile(path)
	return string(text)
}
