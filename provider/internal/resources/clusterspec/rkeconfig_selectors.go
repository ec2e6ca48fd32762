package clusterspec

// SelectorConfig is configuration for the nodes that a selector matches.
type SelectorConfig struct {
	// MachineLabelSelector picks the machines. Without it, all are picked.
	MachineLabelSelector *Selector `pulumi:"machineLabelSelector,optional"`
	// Config is RKE2 or K3s configuration, as YAML.
	Config string `pulumi:"config,optional" wire:",yaml"`
	// ConfigObject is `config` as an object, with a diff for each key.
	ConfigObject map[string]any `pulumi:"configObject,optional" wire:"config,alias=config"`
}

// SelectorFiles are files for the nodes that a selector matches.
type SelectorFiles struct {
	// MachineLabelSelector picks the machines. Without it, all are picked.
	MachineLabelSelector *Selector `pulumi:"machineLabelSelector,optional"`
	// FileSources says where the files come from.
	FileSources []FileSource `pulumi:"fileSources,optional"`
}

// Selector picks machines by their labels. Every part must match.
type Selector struct {
	MatchLabels      map[string]string `pulumi:"matchLabels,optional"`      // The labels that a machine must have.
	MatchExpressions []Expression      `pulumi:"matchExpressions,optional"` // The tests that its labels must pass.
}

// Expression is a test of one label.
type Expression struct {
	Key      string   `pulumi:"key,optional"`                                // The label's key.
	Operator string   `pulumi:"operator,optional"`                           // The test: `In`, `NotIn`, `Exists` or `DoesNotExist`.
	Values   []string `pulumi:"values,optional" wire:",unordered,keepempty"` // The values, for `In` and `NotIn`.
}

// FileSource is a secret or config map in the cluster's Fleet namespace. Its annotation
// `rke.cattle.io/object-authorized-for-clusters` must name the cluster.
type FileSource struct {
	Secret    *FileObject `pulumi:"secret,optional"`                     // The secret that holds the files.
	ConfigMap *FileObject `pulumi:"configmap,optional" wire:"configMap"` // The config map that holds the files.
}

// FileObject maps the keys of a secret or config map to files.
type FileObject struct {
	Name               string     `pulumi:"name"`                        // The object's name.
	DefaultPermissions string     `pulumi:"defaultPermissions,optional"` // The mode, in octal, of files that give none.
	Items              []FileItem `pulumi:"items,optional"`              // The files.
}

// FileItem is one file on a node.
type FileItem struct {
	Key         string `pulumi:"key"`                  // The key that holds the content.
	Path        string `pulumi:"path"`                 // The file's absolute path.
	Permissions string `pulumi:"permissions,optional"` // The file's mode, in octal.
	Hash        string `pulumi:"hash,optional"`        // The base64 SHA-256 that the content must have.
	Dynamic     bool   `pulumi:"dynamic,optional"`     // Whether the content may change without a drain and restart.
}
