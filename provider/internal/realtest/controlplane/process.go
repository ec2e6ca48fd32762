package controlplane

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// supervise runs its arguments, and kills them when its input ends. The system closes that pipe however
// this process ends, so nothing outlives a test that is killed.
const supervise = `
trap '' HUP INT QUIT TERM PIPE
exec 3<&0
"$@" & program=$!
{ read -r _ <&3; kill -9 $program; } >/dev/null 2>&1 & watcher=$!
wait $program; status=$?
kill -9 $watcher 2>/dev/null
[ -z "$DELETE" ] || rm -rf "$DELETE"
exit $status`

type process struct {
	program   string
	args, env []string
	dir       string
	ownsDir   bool
}

// run runs a program to its end or that of ctx, and returns what it printed.
func (c *Cluster) run(ctx context.Context, p process) (string, error) {
	path, err := exec.LookPath(filepath.Join(c.programs, p.program))
	if err != nil {
		return "", fmt.Errorf("%w; run make real-programs", err)
	}
	cmd := exec.CommandContext(ctx, "sh", append([]string{"-c", supervise, "sh", path}, p.args...)...)
	// Nothing else is inherited, so that no setting of the user's leads to another cluster or a proxy.
	cmd.Dir, cmd.Env = p.dir, append([]string{"HOME=" + c.dir, "PATH=" + os.Getenv("PATH")}, p.env...)
	if p.ownsDir {
		cmd.Env = append(cmd.Env, "DELETE="+p.dir)
	}
	input, err := cmd.StdinPipe()
	if err != nil {
		return "", err
	}
	cmd.Cancel = input.Close
	log, err := cmd.CombinedOutput()
	return string(log), err
}
