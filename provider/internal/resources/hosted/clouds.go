package hosted

import (
	"cmp"
	"reflect"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// Clouds holds the blocks of the services that can run a cluster. At most one is given.
type Clouds struct {
	// EKSConfigV2 makes it an Amazon EKS cluster. Adding or dropping the block replaces the cluster.
	EKSConfigV2 *EKS `pulumi:"eksConfigV2,optional" wire:"eksConfig,computed"`
	// AKSConfigV2 makes it an Azure AKS cluster. Adding or dropping the block replaces the cluster.
	AKSConfigV2 *AKS `pulumi:"aksConfigV2,optional" wire:"aksConfig"`
	// GKEConfigV2 makes it a Google GKE cluster. Adding or dropping the block replaces the cluster.
	GKEConfigV2 *GKE `pulumi:"gkeConfigV2,optional" wire:"gkeConfig"`
	// OKEConfig makes it an Oracle OKE cluster, which needs the ClusterDriver `oraclecontainerengine` to be
	// active. Adding or dropping the block replaces the cluster.
	OKEConfig *OKE `pulumi:"okeConfig,optional" wire:"okeEngineConfig"`
	// AliConfig makes it an Alibaba Cloud ACK cluster, which needs the operator `alibaba` to be active in the
	// setting `kev2-operators`. Adding or dropping the block replaces the cluster.
	AliConfig *Ali `pulumi:"aliConfig,optional" since:"2.13"`
}

// cloud is what Rancher needs in the block of one service. Its operators refuse to build a cluster whose
// fields are null, yet on an imported cluster null is what leaves a field alone. So these defaults cannot be tags.
type cloud struct {
	// property names the block in a program. All other names but toBuild and the paths below are the wire's.
	property, wire string
	// configKind is the kind of the object that Rancher hands to the service's operator, if it has one.
	configKind string
	// name is the field for the cluster's name in the cloud.
	name string
	// pools is the list of node pools, and poolName the field that tells them apart.
	pools, poolName string
	// toBuild lists the properties that only an imported cluster can do without.
	toBuild      []string
	defaults     rancher.Object
	poolDefaults func(block, pool rancher.Object) rancher.Object

	// fixed and fixedInPool are the program's paths that the operator ignores once the cluster or pool exists.
	fixed, fixedInPool []string
	// unread and unreadInPool are those that Rancher's sync erases. It sets the fields of overwritten from elsewhere.
	unread, unreadInPool, overwritten []string
	// rolling are the paths in a pool whose change replaces its nodes.
	rolling []string
	scaling scaling

	// check and checkEdit hold the service's own rules, and disturbs says what else a write does to nodes.
	check     func(*clusterCheck, part)
	checkEdit func(*edit)
	disturbs  func(*write)
	// secure completes or refuses a block that is about to change, where the operator would misread it.
	secure func(r running, was, block rancher.Object) error
}

var (
	clouds = []cloud{eks, aks, gke, oke, ali}

	emptyList  = []any{}
	emptyBlock = map[string]any{}
)

// cloudOf returns the service that runs a cluster and its block, which is nil if none does.
func cloudOf(cluster rancher.Object) (cloud, rancher.Object) {
	for _, c := range clouds {
		if block := cluster.Map(c.wire); block != nil {
			return c, block
		}
	}
	return cloud{}, nil
}

// service is Rancher's short name for the service, such as "eks".
func (c cloud) service() string { return strings.TrimSuffix(c.wire, "Config") }

// pool returns a block's node pool of that name, or nil.
func (c cloud) pool(block rancher.Object, name string) rancher.Object {
	return rancher.Find(block.List(c.pools), name, c.poolName)
}

// complete fills the defaults into the block of a cluster that is about to be written. Live is nil for a new one.
func (c cloud) complete(live, desired rancher.Object) {
	was, block := live.Map(c.wire), desired.Map(c.wire)
	fill(block, was, rancher.Object{c.name: cmp.Or(was[c.name], desired["name"])})
	if block.Bool("imported") {
		keepSwitches(block, was)
	} else {
		fill(block, was, c.defaults)
	}

	upstream := c.upstreamOf(live)
	for _, pool := range block.List(c.pools) {
		name := pool.String(c.poolName)
		// An imported cluster may have the pool already, with settings of its own.
		mayExist := block.Bool("imported") && (upstream == nil || c.pool(upstream, name) != nil)
		if !mayExist {
			fill(pool, c.pool(was, name), c.poolDefaults(block, pool))
		}
	}
}

// fill gives a default to each field that a new object lacks, or that an existing one is about to lose.
func fill(object, was, defaults rancher.Object) {
	for key, value := range defaults.Clone() {
		switch {
		case object[key] != nil || value == nil:
		case isCleared(was.Map(key)):
			object[key] = was[key] // the default would only clear it again
		case was == nil || was[key] != nil:
			object.Set(value, key)
		}
	}
}

// isCleared recognises an empty block as Norman shows one: with the name of its schema, and zero values.
func isCleared(block rancher.Object) bool {
	for key, value := range block {
		if key != "type" && value != nil && !reflect.ValueOf(value).IsZero() {
			return false
		}
	}
	return namesSchema(block)
}

func namesSchema(block rancher.Object) bool {
	return strings.HasPrefix(block.String("type"), "/v3/schemas/")
}

// keepSwitches leaves a boolean that the program drops as it is. Norman could only turn it off, which for
// publicAccess would lock everybody out.
func keepSwitches(block, was rancher.Object) {
	for key, value := range was {
		if _, isSwitch := value.(bool); isSwitch && block[key] == nil {
			block[key] = value
		}
	}
}
