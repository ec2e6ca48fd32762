package apps

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/helmcli"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// This file plays Helm where there is no real one. Package realtest holds it to Helm 3 and 4.

// playHelm runs the commands until one fails.
func playHelm(s *core.Server, namespace kinds.Ref, commands []helmcli.Command) (log string, ok bool) {
	for _, command := range commands {
		r, run := namespace, deploy
		if r.Name = command.Release; r.Name == "" {
			r.Name = fmt.Sprint(command.Chart.Name, "-", s.Now().Unix())
		}
		if command.Operation == "uninstall" {
			run = uninstall
		}
		err := run(s, r, command)
		showRelease(s, r, history(s, r))
		if log += commandLine(command) + "\n"; err != nil {
			return log + "Error: " + err.Error() + "\n", false
		}
	}
	return log + "SUCCESS\n", true
}

func secretsOf(app kinds.Ref) kinds.Ref { return kinds.Secrets.At(app.Namespace, "").In(app.Cluster) }

// history returns a release's secrets, oldest first.
func history(s *core.Server, app kinds.Ref) []object {
	return oldestFirst(s.Where(secretsOf(app), func(o object) bool {
		return tree.Label(o, "owner") == "helm" && tree.Label(o, "name") == app.Name
	}))
}

func isDeployed(secret object) bool { return tree.Label(secret, "status") == "deployed" }

var nameInUse = map[int]string{
	3: "cannot re-use a name that is still in use",
	4: "release name check failed: cannot reuse a name that is still in use",
}

func firstRevision(r kinds.Ref, command helmcli.Command) object {
	return object{
		"name": r.Name, "namespace": r.Namespace, "version": 1, "config": command.Values,
		"chart": object{"metadata": command.Chart.Metadata, "values": command.Chart.Values},
	}
}

func repoOf(command helmcli.Command) string {
	return strings.TrimPrefix(tree.AsString(command.Flags["labels"]), helmcli.RepoLabel+"=")
}

// abandon leaves the pending revision of a Helm that was killed.
func abandon(s *core.Server, r kinds.Ref, command helmcli.Command) {
	if command.Operation == "uninstall" {
		return
	}
	release, status, born := firstRevision(r, command), "pending-install", s.Timestamp()
	if past := history(s, r); len(past) > 0 {
		release["version"], status = revisionOf(past[len(past)-1])+1, "pending-upgrade"
		born = tree.Str(releaseIn(past[0]), "info.first_deployed")
	}
	release["info"] = object{"status": status, "first_deployed": born}
	storeRelease(s, r, release, repoOf(command))
	showRelease(s, r, history(s, r))
}

// deploy does what one helm install or upgrade does. A failed release is recorded, as Helm records it.
func deploy(s *core.Server, r kinds.Ref, command helmcli.Command) error {
	past, failure := history(s, r), helmFailures(s)[r.Name]
	release := firstRevision(r, command)
	var last object
	done, failed := "Install complete", "Release %q failed: %s"
	if len(past) > 0 {
		if command.Operation == "install" {
			return errors.New("INSTALLATION FAILED: " + nameInUse[helmMajor(s)])
		}
		last, done, failed = releaseIn(past[len(past)-1]), "Upgrade complete", "Upgrade %q failed: %s"
		if strings.HasPrefix(tree.Str(last, "info.status"), "pending") {
			return errors.New("UPGRADE FAILED: another operation (install/upgrade/rollback) is in progress")
		}
		release["version"] = tree.Num(last, "version") + 1
		if len(command.Values) == 0 && command.Flags["reset-values"] != true {
			release["config"] = releaseIn(inForce(past))["config"]
		}
	}
	if helmMajor(s) >= 4 {
		release["apply_method"] = applyMethod(command, last)
		if release["apply_method"] == "ssa" && command.Flags["force-replace"] == true && last != nil {
			failure = cmp.Or(failure, "invalid operation: cannot use server-side apply and force replace together")
		}
	}

	repo := repoOf(command)
	defer prune(s, r, past, command)
	// An upgrade keeps it (helm pkg/action/upgrade.go).
	born := cmp.Or(tree.Str(last, "info.first_deployed"), s.Timestamp())
	if failure != "" {
		release["info"] = object{"status": "failed", "first_deployed": born, "description": fmt.Sprintf(failed, r.Name, failure)}
		storeRelease(s, r, release, repo)
		switch {
		case last != nil:
			return errors.New("UPGRADE FAILED: " + failure)
		case command.Operation == "install":
			return errors.New("INSTALLATION FAILED: " + failure)
		}
		return errors.New(failure)
	}
	if secret := inForce(past); secret != nil {
		superseded := releaseIn(secret)
		tree.Set(superseded, "info.status", "superseded")
		storeRelease(s, r, superseded, tree.Label(secret, helmcli.RepoLabel))
	}
	release["info"] = object{"status": "deployed", "first_deployed": born, "description": cmp.Or(tree.AsString(command.Flags["description"]), done)}
	storeRelease(s, r, release, repo)
	return nil
}

// applyMethod is Helm 4's choice: an install is by server-side apply, and an upgrade as the revision before was.
func applyMethod(command helmcli.Command, last object) string {
	if asked := fmt.Sprint(command.Flags["server-side"]); asked == "true" || asked != "false" && (last == nil || last["apply_method"] == "ssa") {
		return "ssa"
	}
	return "csa"
}

// prune drops the oldest revisions to make room for one more, but never the deployed one.
func prune(s *core.Server, r kinds.Ref, past []object, command helmcli.Command) {
	if limit, limited := command.Flags["history-max"].(int); limited {
		spare := slices.DeleteFunc(slices.Clone(past), isDeployed)
		for _, secret := range spare[:min(max(len(past)+1-limit, 0), len(spare))] {
			s.Erase(secretsOf(r).Of(secret))
		}
	}
}

// inForce returns the secret that an upgrade starts from: the deployed one, or else the newest.
func inForce(past []object) (secret object) {
	for _, secret = range past {
		if isDeployed(secret) {
			break
		}
	}
	return secret
}

func storeRelease(s *core.Server, r kinds.Ref, release object, repo string) {
	at := secretsOf(r)
	at.Name = fmt.Sprintf("sh.helm.release.v1.%s.v%v", r.Name, release["version"])
	secret := object{
		"type": "helm.sh/release.v1", "data": object{"release": encodeRelease(release)},
		"metadata": object{"labels": object{
			"owner": "helm", "name": r.Name, "status": tree.Get(release, "info.status"),
			"version": fmt.Sprint(release["version"]), helmcli.RepoLabel: repo,
		}},
	}
	s.Ensure(at, secret)
	s.Edit(at, func(o object) { tree.MergePatch(o, secret) })
}

func uninstall(s *core.Server, r kinds.Ref, _ helmcli.Command) error {
	if failure := helmFailures(s)[r.Name]; failure != "" {
		return errors.New(failure)
	}
	for _, secret := range history(s, r) {
		s.Erase(secretsOf(r).Of(secret))
	}
	return nil
}
