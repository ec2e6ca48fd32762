"""Brings the clusters in waves.json to a version of Kubernetes, one wave after another."""

import argparse
import json
import sys
from pathlib import Path

import pulumi
import pulumi_rancher2 as rancher2
from pulumi import automation as auto

AT_ONCE = 5
WAVES: dict[str, list[str]] = json.loads(Path(__file__).with_name("waves.json").read_text())


def declare(names: list[str], version: str) -> None:
    for name in names:
        cluster = rancher2.ClusterV2(
            name,
            name=name,
            kubernetes_version=version,
            snapshot_before_upgrade=True,
            allowed_disruptions=["restart"],
            wait_for="ready",
            opts=pulumi.ResourceOptions(protect=True),
        )
        pulumi.export(name, cluster.upgrade_snapshot)


def upgrade(wave: str, version: str) -> bool:
    failures: dict[str, str] = {}

    def note(event: auto.EngineEvent) -> None:
        said = event.diagnostic_event
        if said and said.severity == "error" and said.urn and ":ClusterV2::" in said.urn:
            failures[said.urn.split("::")[-1]] = " ".join(said.message.split())

    stack = auto.create_or_select_stack(
        wave,
        "rancher-waves",
        lambda: declare(WAVES[wave], version),
        opts=auto.LocalWorkspaceOptions(env_vars={"RANCHER_DISRUPTION_POLICY": "deny"}),
    )
    try:
        snapshots = stack.up(parallel=AT_ONCE, on_event=note, color="never").outputs
    except auto.CommandError as error:
        lines = [f"  {name}: {reason}" for name, reason in failures.items()]
        print(f"{wave}: stopped", *(lines or [str(error)]), sep="\n")
        return False
    print(f"{wave}: on {version}")
    for name, snapshot in sorted(snapshots.items()):
        print(f"  {name}: {snapshot.value or 'no snapshot'}")
    return True


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("version", help="such as v1.35.1+rke2r1")
    version = parser.parse_args().version
    sys.exit(0 if all(upgrade(wave, version) for wave in WAVES) else 1)
