// Package backups plays the operator of the chart rancher-backup, after pkg/controllers/backup/controller.go of
// rancher/backup-restore-operator. It writes no file, and a schedule that is due runs with the next write.
package backups

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/robfig/cron/v3"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/apps"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

type object = tree.Object

const home = "cattle-resources-system"

var (
	backups = kinds.New("resources.cattle.io/v1", "Backup", kinds.HasStatus)
	// resourceSets are those of charts/rancher-backup/templates.
	resourceSets = []string{"rancher-resource-set-basic", "rancher-resource-set-full"}
)

// Domain returns what this package adds to a server.
func Domain() core.Domain {
	return core.Domain{Kinds: map[*kinds.Kind]core.Controller{
		backups: {
			Served:  func(s *core.Server, _ string) bool { return apps.IsInstalled(s, home, "rancher-backup-crd") },
			Changed: func(s *core.Server, w *core.Write) { attempt(s, w.Ref) },
		},
		// The operator tries a failed backup again and again. Here that matters only once a secret has changed.
		kinds.Secrets: {Changed: func(s *core.Server, _ *core.Write) {
			for _, backup := range s.List(backups.All()) {
				attempt(s, backups.All().Of(backup))
			}
		}},
	}}
}

func attempt(s *core.Server, r kinds.Ref) {
	s.Later(func() {
		if apps.IsInstalled(s, home, "rancher-backup") {
			s.Edit(r, func(backup object) { reconcile(s, backup) })
		}
	})
}

// reconcile is OnBackupChange.
func reconcile(s *core.Server, backup object) {
	status, generation := tree.Branch(backup, "status"), tree.Get(backup, "metadata.generation")
	if status["backupType"] == "One-time" && fmt.Sprint(status["observedGeneration"]) == fmt.Sprint(generation) {
		return
	}
	status["backupType"] = "One-time"
	var schedule cron.Schedule
	if text := tree.Str(backup, "spec.schedule"); text != "" {
		var err error
		status["backupType"] = "Recurring"
		if schedule, err = cron.ParseStandard(text); err != nil {
			fail(s, backup, "error parsing invalid cron string for schedule: "+err.Error())
			return
		}
	}
	if next, _ := time.Parse(time.RFC3339, tree.Str(status, "nextSnapshotAt")); next.After(s.Now()) {
		status["observedGeneration"] = generation
		return
	}
	location, failure := save(s, tree.Child(backup, "spec"))
	if failure != "" {
		fail(s, backup, failure)
		return
	}
	delete(status, "conditions")
	s.SetConditionBecause(backup, "Ready", "True", "", "Completed")
	s.Satisfy(backup, "Uploaded")
	file := fmt.Sprintf("%s-%s-%s.tar.gz", tree.NameOf(backup), tree.Str(s.Get(kinds.Namespaces.Named("kube-system")), "metadata.uid"),
		strings.ReplaceAll(s.Timestamp(), ":", "-"))
	if tree.Str(backup, "spec.encryptionConfigSecretName") != "" {
		file += ".enc"
	}
	tree.MergePatch(status, object{"filename": file, "storageLocation": location, "lastSnapshotTs": s.Timestamp(), "observedGeneration": generation})
	if schedule != nil {
		status["nextSnapshotAt"] = schedule.Next(s.Now()).Format(time.RFC3339)
	}
}

// save is performBackup, for an operator that has a volume. A location without a store succeeds, and saves nothing.
func save(s *core.Server, spec object) (location, failure string) {
	s3 := tree.Child(spec, "storageLocation.s3")
	for _, secret := range []kinds.Ref{
		kinds.Secrets.At(home, tree.Str(spec, "encryptionConfigSecretName")),
		kinds.Secrets.At(tree.Str(s3, "credentialSecretNamespace"), tree.Str(s3, "credentialSecretName")),
	} {
		if secret.Name != "" && s.Get(secret) == nil {
			return "", fmt.Sprintf("secrets %q not found", secret.Name)
		}
	}
	switch set := tree.Str(spec, "resourceSetName"); {
	case !slices.Contains(resourceSets, set):
		return "", fmt.Sprintf("resourcesets.resources.cattle.io %q not found", set)
	case spec["storageLocation"] == nil:
		return "PV", ""
	case s3 == nil:
		return "", ""
	}
	return "S3", ""
}

// fail is setReconcilingCondition, which leaves Ready as it is.
func fail(s *core.Server, backup object, message string) {
	ready := "Unknown"
	if tree.Holds(backup, "Ready") {
		ready = "True"
	}
	s.SetConditionBecause(backup, "Reconciling", "False", "Error", message)
	s.SetConditionBecause(backup, "Ready", ready, "", "Retrying")
}
