package examples_test

import (
	"context"
	"net"
	"net/http"
	"strconv"
	"sync/atomic"
	"testing"

	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/emptypb"
	"sigs.k8s.io/yaml"

	"github.com/pulumi/pulumi-rancher2/tests/harness"
)

// kubernetesStandIn plays the Kubernetes plugin, which the tests cannot download. It makes config maps
// with nothing but the kubeconfig that it is configured with.
type kubernetesStandIn struct {
	rpc.UnimplementedResourceProviderServer
	port string
	// cluster is where the latest kubeconfig leads.
	cluster atomic.Pointer[harness.Server]
}

func startKubernetesStandIn(t *testing.T, sandbox harness.Sandbox) *kubernetesStandIn {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	plugin, server := &kubernetesStandIn{port: strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)}, grpc.NewServer()
	plugin.cluster.Store(&sandbox.Server)
	rpc.RegisterResourceProviderServer(server, plugin)
	go server.Serve(listener) //nolint:errcheck // it ends with Stop
	t.Cleanup(server.Stop)
	return plugin
}

func (k *kubernetesStandIn) Attach(context.Context, *rpc.PluginAttach) (*emptypb.Empty, error) {
	return &emptypb.Empty{}, nil
}

func (k *kubernetesStandIn) GetPluginInfo(context.Context, *emptypb.Empty) (*rpc.PluginInfo, error) {
	return &rpc.PluginInfo{}, nil
}

func (k *kubernetesStandIn) Configure(_ context.Context, req *rpc.ConfigureRequest) (*rpc.ConfigureResponse, error) {
	var file struct {
		Clusters []struct {
			Cluster struct {
				Server    string `json:"server"`
				Authority []byte `json:"certificate-authority-data"`
			}
		}
		Users []struct{ User struct{ Token string } }
	}
	if err := yaml.Unmarshal([]byte(req.GetVariables()["kubernetes:config:kubeconfig"]), &file); err != nil { //nolint:staticcheck // plain text, where the args may be secrets
		return nil, err
	}
	next, cluster := *k.cluster.Load(), file.Clusters[0].Cluster
	next.URL, next.CACert, next.Token = cluster.Server, string(cluster.Authority), file.Users[0].User.Token
	k.cluster.Store(&next)
	return &rpc.ConfigureResponse{}, nil
}

func (k *kubernetesStandIn) Check(_ context.Context, req *rpc.CheckRequest) (*rpc.CheckResponse, error) {
	return &rpc.CheckResponse{Inputs: req.GetNews()}, nil
}

func (k *kubernetesStandIn) Diff(context.Context, *rpc.DiffRequest) (*rpc.DiffResponse, error) {
	return &rpc.DiffResponse{}, nil // the engine then compares the inputs
}

func (k *kubernetesStandIn) Create(_ context.Context, req *rpc.CreateRequest) (*rpc.CreateResponse, error) {
	configMap := req.GetProperties().AsMap()
	namespace := configMap["metadata"].(object)["namespace"].(string)
	k.cluster.Load().Must(http.MethodPost, "/api/v1/namespaces/"+namespace+"/configmaps", configMap)
	return &rpc.CreateResponse{Id: namespace + "/" + req.GetName(), Properties: req.GetProperties()}, nil
}
