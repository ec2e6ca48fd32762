// Package controlplane runs etcd, kube-apiserver and kube-controller-manager on loopback, and Helm against them.
// The cluster has no nodes, so no pod ever starts. `make real-programs` installs the programs.
package controlplane

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

const (
	startTimeout = 3 * time.Minute
	logLines     = 15
	// controllers are those that need no node.
	controllers = "namespace,garbagecollector,serviceaccount,clusterrole-aggregation,resourcequota"
)

// Cluster is a running control plane.
type Cluster struct {
	programs, dir string
	address       string
	token         string
	transport     *http.Transport

	// life ends, with the reason, when any of the servers does.
	life    context.Context
	end     context.CancelCauseFunc
	servers sync.WaitGroup
}

// Start starts the programs in that folder, and returns once the cluster works. They end on Close, or with this process.
func Start(programs string) (*Cluster, error) {
	dir, err := os.MkdirTemp("", "rancher2-controlplane-")
	if err != nil {
		return nil, err
	}
	c := &Cluster{programs: programs, dir: dir}
	c.life, c.end = context.WithCancelCause(context.Background())
	if err := c.start(); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// Close ends the programs and deletes their data.
func (c *Cluster) Close() {
	c.end(errors.New("the control plane was closed"))
	c.servers.Wait()
	_ = os.RemoveAll(c.dir)
}

func (c *Cluster) start() error {
	ports, err := freePorts(3)
	if err != nil {
		return err
	}
	etcd, peer := "http://127.0.0.1:"+ports[0], "http://127.0.0.1:"+ports[1]
	c.address = "127.0.0.1:" + ports[2]
	if err := c.writeCredentials(); err != nil {
		return err
	}
	c.serve("etcd", "--data-dir=etcd", "--unsafe-no-fsync", "--listen-client-urls="+etcd, "--advertise-client-urls="+etcd,
		"--listen-peer-urls="+peer, "--initial-advertise-peer-urls="+peer, "--initial-cluster=default="+peer)
	c.serve("kube-apiserver", "--etcd-servers="+etcd, "--bind-address=127.0.0.1", "--secure-port="+ports[2],
		"--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none", "--service-cluster-ip-range=10.43.0.0/16",
		"--tls-cert-file="+certificateFile, "--tls-private-key-file="+keyFile, "--token-auth-file="+tokensFile, "--authorization-mode=RBAC",
		"--service-account-key-file="+keyFile, "--service-account-signing-key-file="+keyFile,
		"--service-account-issuer=https://kubernetes.default.svc", "--enable-priority-and-fairness=false",
		"--feature-gates=WatchList=false") // It needs a later etcd than conda-forge has, and would end every watch.
	if err := c.await("/readyz", "ok"); err != nil {
		return err
	}
	c.serve("kube-controller-manager", "--kubeconfig="+kubeconfigFile, "--secure-port=0", "--leader-elect=false",
		"--kube-api-qps=500", "--kube-api-burst=1000", "--controllers="+controllers)
	// The role has no rules until a controller has gathered them.
	return c.await("/apis/rbac.authorization.k8s.io/v1/clusterroles/admin", "configmaps")
}

// serve runs a server. Its shell deletes the data, since this process may not live to.
func (c *Cluster) serve(program string, args ...string) {
	c.servers.Go(func() {
		log, err := c.run(c.life, process{program: program, args: args, dir: c.dir, ownsDir: true})
		lines := strings.Split(strings.TrimSpace(log), "\n")
		c.end(errors.Join(fmt.Errorf("%s ended:\n%s", program, strings.Join(lines[max(len(lines)-logLines, 0):], "\n")), err))
	})
}

// await waits until the answer at a path holds that text.
func (c *Cluster) await(path, text string) error {
	ctx, cancel := context.WithTimeoutCause(c.life, startTimeout, fmt.Errorf("%s does not answer after %s", path, startTimeout))
	defer cancel()
	for ctx.Err() == nil {
		if status, body, _ := c.send(ctx, http.MethodGet, path, nil); status == http.StatusOK && bytes.Contains(body, []byte(text)) {
			return nil
		}
		time.Sleep(100 * time.Millisecond)
	}
	return context.Cause(ctx)
}

// Helm runs Helm 3 or 4 in a folder, as that user or else as the administrator, and returns what it printed.
// The end of ctx kills it, as the loss of its pod would.
func (c *Cluster) Helm(ctx context.Context, major int, user, dir string, args []string) (string, error) {
	return c.run(ctx, process{
		program: fmt.Sprint("helm", major), args: args, dir: dir,
		env: []string{"KUBECONFIG=" + filepath.Join(c.dir, kubeconfigFile), "HELM_KUBEASUSER=" + user},
	})
}

func freePorts(count int) (ports []string, err error) {
	for range count {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		defer listener.Close() // Not before the last is chosen, so that they differ.
		ports = append(ports, fmt.Sprint(listener.Addr().(*net.TCPAddr).Port))
	}
	return ports, nil
}
