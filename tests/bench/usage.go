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
	// privateKiB leaves out the pages of the program's file, which processes share and the kernel can drop.
	privateKiB int
	cpu        time.Duration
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
			peak, private := 0, 0
			for _, plugin := range descendants(strconv.Itoa(pid)) {
				peak += memoryKiB(plugin, peakResident)
				private += memoryKiB(plugin, privateResident)
				cpu[plugin] = max(cpu[plugin], cpuTime(plugin))
			}
			used.peakKiB, used.privateKiB = max(used.peakKiB, peak), max(used.privateKiB, private)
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

// Lines of a process's status.
const peakResident, privateResident = "VmHWM:", "RssAnon:"

func memoryKiB(pid, line string) (size int) {
	// Until it runs the plugin, a new child shares the memory of the CLI.
	if textOf("/proc/"+pid+"/comm") != "pulumi\n" {
		_, rest, _ := strings.Cut(textOf("/proc/"+pid+"/status"), line)
		_, _ = fmt.Sscan(rest, &size)
	}
	return size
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
