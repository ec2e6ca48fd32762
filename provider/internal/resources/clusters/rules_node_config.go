package clusters

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/agext/levenshtein"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterspec"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/releases"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// A nodeConfig is options of RKE2 or K3s, and the property that holds them.
type nodeConfig struct {
	path    string
	options map[string]any
}

func nodeConfigs(rke clusterspec.RKEConfig) (configs []nodeConfig) {
	add := func(path, text string, object map[string]any) {
		if object != nil {
			path += "Object"
		}
		configs = append(configs, nodeConfig{path, clusterspec.Document(text, object)})
	}
	add("rkeConfig.machineGlobalConfig", rke.MachineGlobalConfig, rke.MachineGlobalConfigObject)
	for i, selected := range rke.MachineSelectorConfigs {
		add(fmt.Sprintf("rkeConfig.machineSelectorConfigs[%d].config", i), selected.Config, selected.ConfigObject)
	}
	return configs
}

// checkNodeConfigs warns of configuration that Rancher stores, and then drops, misreads or passes to nodes that
// cannot use it (pkg/capr/planner/filter.go). Another release has other options, so an upgrade is checked too.
func checkNodeConfigs(ctx context.Context, check *clusterCheck) {
	for _, config := range nodeConfigs(check.Args.RKE()) {
		if len(config.options) > 0 && (check.Changed(config.path) || edited(check, "kubernetesVersion")) {
			checkNodeConfig(ctx, check, config)
		}
	}
}

func checkNodeConfig(ctx context.Context, check *clusterCheck, config nodeConfig) {
	path, version := config.path, check.Args.KubernetesVersion
	var offer releases.Offer
	if check.Known("kubernetesVersion") {
		offer = releases.OfferFor(ctx, check.Session.Client, version)
	}
	offered := offer.OptionsOf(version)
	_, isListed := offer.Find(version)
	names := slices.Concat(slices.Sorted(maps.Keys(offered.AgentOptions)), slices.Sorted(maps.Keys(offered.ServerOptions)))
	for _, key := range slices.Sorted(maps.Keys(config.options)) {
		value, option := config.options[key], offered.AgentOptions.Map(key)
		if option == nil {
			option = offered.ServerOptions.Map(key)
		}
		switch wanted := wantedType(option.String("type"), value); {
		case !offered.Knows(key, true):
			check.Warn(path, "Rancher ignores %q, which it does not know as an option of %s%s", key, version, shape.DidYouMean(key, names))
		case value == nil:
		case wanted != "":
			check.Warn(path, "%q takes %s", key, wanted)
		case !clusterspec.ReachesNodes(value):
			check.Warn(path, "Rancher ignores %q, since it passes on only strings, booleans and lists: quote the value", key)
		case key == "cni" && strings.Contains(version, "rke2"):
			if check.Known(path) {
				checkCNI(check, path, value)
			}
		case isListed: // the choices of any other release are a guess
			checkChoices(check, path, key, option, value)
		}
	}
}

// wantedType says what an option of a listed type takes, if the value is not that. It never repeats the value,
// which may hold a credential.
func wantedType(listed string, value any) string {
	switch listed {
	case "boolean", "bool":
		return wantedBoolean(listed, value)
	case "array":
		return wantedList(value)
	case "string", "enum":
		switch value.(type) {
		case []any:
			return "one string, and not a list: separate several values with commas"
		case map[string]any:
			return "a string, and Rancher ignores a map: give it as text"
		case bool:
			return "a string, and not true or false: quote the value if it is meant as text"
		}
	}
	return ""
}

var (
	// Rancher converts an option of the type boolean, and reads all but these as false. One of the type bool is left to the node.
	readAsTrue  = []string{"true", "t", "yes", "y"}
	readAsFalse = []string{"false", "f", "no", "n", "off", "0", ""}
)

func wantedBoolean(listed string, value any) string {
	word := strings.ToLower(fmt.Sprint(value))
	switch given := value.(type) {
	case nil, bool:
		return ""
	case string:
		_, err := strconv.ParseBool(given)
		if listed == "bool" && err == nil || listed == "boolean" && (slices.Contains(readAsTrue, word) || slices.Contains(readAsFalse, word)) {
			return ""
		}
	}
	switch {
	case slices.Contains(readAsTrue, word) || word == "on" || word == "1" || strings.HasPrefix(word, "enable"):
		return "true or false; did you mean true?"
	case slices.Contains(readAsFalse, word) || strings.HasPrefix(word, "disable"):
		return "true or false; did you mean false?"
	}
	return "true or false"
}

// wantedList accepts one string for a list of one, as the nodes do.
func wantedList(value any) string {
	const wanted = "a list of strings"
	if _, isBool := value.(bool); isBool {
		return wanted
	}
	for _, item := range itemsOf(value) {
		if pairs, isMap := item.(map[string]any); isMap && len(pairs) > 0 {
			return fmt.Sprintf("%s, and not a map; did you mean %q?", wanted, slices.Min(slices.Collect(maps.Keys(pairs)))+"=…")
		}
		if _, isList := item.([]any); isList {
			return wanted + ", and not of lists"
		}
	}
	return ""
}

func itemsOf(value any) []any {
	if items, isList := value.([]any); isList {
		return items
	}
	return []any{value}
}

// checkChoices holds an enum to its options. Those of a list are only what the UI offers, as `disable` also takes
// components that it leaves out, so there only a slip is a mistake.
func checkChoices(check *clusterCheck, path, key string, option rancher.Object, value any) {
	choices := option.Strings("options")
	for _, item := range itemsOf(value) {
		given, _ := item.(string)
		if given == "" || len(choices) == 0 || slices.Contains(choices, given) {
			continue
		}
		near := choices
		if option.String("type") == "array" {
			near = slices.DeleteFunc(slices.Clone(choices), func(choice string) bool { return !isSlip(given, choice) })
		}
		if len(near) > 0 {
			check.Warn(path, "%q is not a choice for %q in %s, which has %s%s",
				given, key, check.Args.KubernetesVersion, strings.Join(choices, ", "), shape.DidYouMean(given, near))
		}
	}
}

// isSlip reports whether a word is a choice with a letter or two wrong, or without its prefix.
func isSlip(word, choice string) bool {
	return levenshtein.Distance(strings.ToLower(word), choice, nil) <= 2 || strings.HasSuffix(choice, "-"+word)
}

var cnis = []string{"calico", "canal", "cilium", "flannel", "none"}

// checkCNI follows validateCNI in rancher/rke2, pkg/cli/cmds/server.go. Rancher passes any value on.
func checkCNI(check *clusterCheck, path string, value any) {
	list, _ := value.(string)
	if items := (rancher.Object{"cni": value}).Strings("cni"); len(items) > 0 {
		list = strings.Join(items, ",")
	}
	switch primary := strings.TrimPrefix(list, "multus,"); {
	case list == "" || slices.Contains(cnis, primary):
	case primary == "multus" || strings.Contains(primary, ","):
		check.Warn(path, "RKE2 does not start with the cni %q: it takes one, or multus and then one, as in \"multus,canal\"", list)
	default:
		check.Warn(path, "%q is not a CNI of RKE2, which does not start with an unknown one: it has %s%s",
			primary, strings.Join(cnis, ", "), shape.DidYouMean(primary, cnis))
	}
}
