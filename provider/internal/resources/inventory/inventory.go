// Package inventory tells what a server holds: the plural lookups, Pulumi's List call and the import file.
package inventory

import "github.com/pulumi/pulumi-rancher2/provider/internal/engine"

// All lists the package's functions, and the resources that can be listed.
var All = append([]engine.Entry{
	&GetClusters,
	&GetImportFile,
	&GetNamespaces,
	&GetProjects,
	&GetRoleTemplates,
	&GetUsers,
}, listings()...)

func listings() (entries []engine.Entry) {
	for _, kind := range kinds {
		entries = append(entries, &kind.Listing)
	}
	return entries
}
