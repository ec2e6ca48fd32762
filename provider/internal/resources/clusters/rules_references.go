package clusters

import (
	"context"
	"net/url"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterspec"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

const (
	credentialsPath = "/v3/cloudcredentials"
	// unlessMade is why most of these are notes: a preview cannot see what the same run is going to create.
	unlessMade = " unless this run makes it"
)

// checkReferences looks for what an edit names. The lists only serve advice, so their errors are dropped.
func checkReferences(ctx context.Context, check *clusterCheck) {
	args := check.Args
	checkCredential(ctx, check, "cloudCredentialSecretName", args.CloudCredentialSecretName)
	checkCredential(ctx, check, s3CredentialPath, s3Credential(args.RKE()))
	for i, pool := range args.RKE().MachinePools {
		checkCredential(ctx, check, clusterspec.PoolPath(i)+".cloudCredentialSecretName", pool.CloudCredentialSecretName)
	}
	checkTemplate(ctx, check, "defaultPodSecurityAdmissionConfigurationTemplateName", "pod security template",
		"/v3/podsecurityadmissionconfigurationtemplates", args.DefaultPodSecurityAdmissionConfigurationTemplateName)
	checkTemplate(ctx, check, "defaultClusterRoleForProjectMembers", "role template", "/v3/roletemplates", args.DefaultClusterRoleForProjectMembers)
	for _, config := range nodeConfigs(args.RKE()) {
		if namespace, name, isSecret := cloudProviderSecret(config); isSecret && (namespace == "" || name == "") && check.Changed(config.path) {
			check.Warn(config.path, `"cloud-provider-config" names a secret in the form secret://<namespace>:<name>`)
		}
	}
	for _, named := range namedObjects(args) {
		if client, asks := check.Server(named.path); asks && check.Known("fleetNamespace") && isMissing(ctx, client, named.objectPath()) {
			api := engine.Kube{APIVersion: "v1", Kind: named.kind, Namespace: named.namespace}
			// Each machine has large secrets of its own there.
			others, _ := client.CachedList(ctx, rancher.Query(api.CollectionPath(), url.Values{"labelSelector": {"!rke.cattle.io/machine-name"}}))
			check.Note(named.path, "%s%s", named.stopsPlanner("does not exist"+unlessMade), shape.DidYouMean(named.name, rancher.Pluck(others, "metadata", "name")))
		}
	}
}

func isMissing(ctx context.Context, client rancher.Reader, path string) bool {
	_, err := client.Get(ctx, path)
	return rancher.IsNotFound(err)
}

func checkTemplate(ctx context.Context, check *clusterCheck, path, noun, collection, name string) {
	if client, asks := check.Server(path); asks && name != "" && isMissing(ctx, client, collection+rancher.Path("/%s", name)) {
		others, _ := client.CachedList(ctx, collection)
		check.Note(path, "the %s %q does not exist%s%s", noun, name, unlessMade, shape.DidYouMean(name, rancher.Pluck(others, "id")))
	}
}

// checkCredential follows pkg/controllers/capr/machineprovision/args.go: any text but an ID is the name of a
// Secret beside the cluster. Rancher picks a credential's ID, so one that is known and missing will not appear.
func checkCredential(ctx context.Context, check *clusterCheck, path, given string) {
	client, asks := check.Server(path)
	if !asks || given == "" {
		return
	}
	if name, isID := strings.CutPrefix(given, credentialNamespace+":"); isID {
		if isMissing(ctx, client, coreObject("Secret", credentialNamespace, name)) {
			credentials, _ := client.CachedList(ctx, credentialsPath)
			check.Warn(path, "the cloud credential %q does not exist%s", given, nearestCredential(name, credentials))
		}
		return
	}
	if strings.Contains(given, ":") || !check.Known("fleetNamespace") {
		return
	}
	_, err := client.Get(ctx, coreObject("Secret", workspaceOf(check.Args), given))
	if !rancher.IsHidden(err) {
		return
	}
	credentials, _ := client.CachedList(ctx, credentialsPath)
	meant := rancher.Find(credentials, given, "name")
	if meant == nil {
		meant = rancher.Find(credentials, credentialNamespace+":"+given, "id")
	}
	if meant != nil {
		check.Warn(path, "%q is a credential's name, and Rancher needs its ID: use the CloudCredential's output id, which is %q", given, meant.String("id"))
	} else if rancher.IsNotFound(err) {
		check.Note(path, "%q is not a cloud credential's ID, and the Secret %s/%[1]s does not exist%[3]s%[4]s",
			given, workspaceOf(check.Args), unlessMade, nearestCredential(given, credentials))
	}
}

// nearestCredential suggests the ID of the credential whose name, or whose ID without its namespace, is nearest to a word.
func nearestCredential(word string, credentials []rancher.Object) string {
	var spellings, ids []string
	for _, credential := range credentials {
		id := credential.String("id")
		spellings, ids = append(spellings, strings.TrimPrefix(id, credentialNamespace+":"), credential.String("name")), append(ids, id, id)
	}
	nearest := shape.DidYouMean(word, spellings)
	for i, spelling := range spellings {
		if nearest != "" && nearest == shape.DidYouMean(word, []string{spelling}) {
			return shape.DidYouMean(ids[i], ids[i:i+1])
		}
	}
	return ""
}
