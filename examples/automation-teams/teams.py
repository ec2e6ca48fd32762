"""Keeps one stack for each team in teams.json."""

import argparse
import json
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pulumi import automation as auto
from team import Team

PROJECT = "rancher-teams"
AT_ONCE = 4
LISTED = json.loads(Path(__file__).with_name("teams.json").read_text())
TEAMS = {name: Team(name, **fields) for name, fields in LISTED.items()}

# Whether all is well with a team, and what to say of it.
Report = tuple[bool, str]


def up(name: str) -> Report:
    stack = auto.create_or_select_stack(name, PROJECT, TEAMS[name].declare)
    stack.up(refresh=True)
    return True, "up to date"


def drift(name: str) -> Report:
    if name not in TEAMS:
        return False, "has a stack, but is not on the list"
    changes: list[str] = []

    def note(event: auto.EngineEvent) -> None:
        step = event.resource_pre_event and event.resource_pre_event.metadata
        if step and step.op not in (auto.OpType.SAME, auto.OpType.REFRESH):
            kind, resource = step.type.split(":")[-1], step.urn.split("::")[-1]
            changes.append(" ".join([f"  {step.op.value}", kind, resource, *(step.diffs or [])]))

    auto.select_stack(name, PROJECT, TEAMS[name].declare).preview(refresh=True, on_event=note)
    return not changes, "\n".join(["drifted" if changes else "in step", *sorted(changes)])


def destroy(name: str) -> Report:
    auto.select_stack(name, PROJECT, lambda: None).destroy(remove=True)
    return True, "removed"


def stack_names() -> set[str]:
    workspace = auto.LocalWorkspace(project_settings=auto.ProjectSettings(PROJECT, "python"))
    return {stack.name.split("/")[-1] for stack in workspace.list_stacks()}


def run_all(action: Callable[[str], Report], names: set[str]) -> bool:
    def run(name: str) -> bool:
        try:
            well, text = action(name)
        except auto.StackNotFoundError:
            well, text = False, "has no stack"
        except auto.CommandError as error:
            well, text = False, f"failed{error}"
        print(f"{name}: {text}\n", end="", flush=True)  # one write, so that reports do not mix
        return well

    with ThreadPoolExecutor(AT_ONCE) as pool:
        return all(list(pool.map(run, sorted(names))))


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("up")
    commands.add_parser("drift")
    commands.add_parser("destroy").add_argument("team", nargs="+")
    args = parser.parse_args()
    if args.command == "up":
        return run_all(up, set(TEAMS))
    if args.command == "drift":
        return run_all(drift, set(TEAMS) | stack_names())
    return run_all(destroy, set(args.team))


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
