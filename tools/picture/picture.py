"""Draws the README's picture from a preview on the sandbox. `make picture` runs it."""

import contextlib
import io
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import termios
from pathlib import Path

from rich.console import Console
from rich.text import Text

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
COLUMNS = 126

# Rich's own frame loads its font from another site, which a README's picture may not do.
FRAME = """<svg viewBox="0 0 {width} {height}" xmlns="http://www.w3.org/2000/svg">
<style>
.{unique_id}-matrix {{ font: {char_height}px Menlo, Consolas, "DejaVu Sans Mono", monospace }}
{styles}
</style>
<defs>{lines}</defs>
{chrome}
<g transform="translate({terminal_x}, {terminal_y})" class="{unique_id}-matrix">{matrix}</g>
</svg>
"""


def preview(work: Path, login: dict[str, str], version: str) -> str:
    """Brings the stack up, changes its workers' size, and returns what the preview prints."""
    plugin = work / "plugins" / f"resource-rancher2-v{version}"
    plugin.mkdir(parents=True)
    shutil.copy(ROOT / "bin/pulumi-resource-rancher2", plugin)
    shutil.copy(ROOT / "examples/yaml/rancher2.yaml", work)
    shutil.copy(HERE / "Pulumi.yaml", work)
    env = {
        "PATH": os.environ["PATH"],
        "TERM": "xterm-256color",
        "HOME": str(work),
        "PULUMI_HOME": str(work),
        "PULUMI_BACKEND_URL": work.as_uri(),
        "PULUMI_CONFIG_PASSPHRASE": "picture",
        "PULUMI_SKIP_UPDATE_CHECK": "true",
        "RANCHER_URL": login["url"],
        "RANCHER_TOKEN_KEY": login["token"],
        "RANCHER_CA_CERTS": login["caCert"],
    }

    for step in ("stack init production", "up --yes", "config set instanceType m6i.xlarge"):
        subprocess.run(["pulumi", *step.split()], cwd=work, env=env, check=True)
    return on_terminal(["pulumi", "preview"], work, env)


def on_terminal(command: list[str], work: Path, env: dict[str, str]) -> str:
    """Returns what a command prints to a terminal, since only there does Pulumi draw its table."""
    reader, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (50, COLUMNS))
    output = b""
    with subprocess.Popen(command, cwd=work, env=env, stdin=terminal, stdout=terminal):
        os.close(terminal)
        with contextlib.suppress(OSError):  # how Linux reports the end of a terminal's output
            while chunk := os.read(reader, 4096):
                output += chunk
    os.close(reader)
    return last_screen(output.decode())


def last_screen(output: str) -> str:
    """Drops the lines that Pulumi moves the cursor back over, to draw its table again."""
    first, *rest = re.split(r"\x1b\[(\d+)A", re.sub(r"\r|\x1b\[(K|\?\d+[hl])", "", output))
    lines = first.split("\n")
    for rows, text in zip(rest[::2], rest[1::2], strict=True):
        lines[-int(rows) - 1 :] = text.split("\n")
    return "\n".join(lines)


def draw(output: str) -> str:
    console = Console(record=True, width=COLUMNS, file=io.StringIO())
    console.print(Text("$ pulumi preview"), Text.from_ansi(output.rstrip()), sep="\n")
    return console.export_svg(title="", code_format=FRAME, unique_id="preview")


def main(version: str, picture: str) -> None:
    command = [str(ROOT / "bin/rancher2-sandbox"), "--json"]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE) as sandbox,
        tempfile.TemporaryDirectory() as work,
    ):
        try:
            assert sandbox.stdout
            output = preview(Path(work), json.loads(sandbox.stdout.readline()), version)
        finally:
            sandbox.terminate()
    if "will replace the machines" not in output:
        sys.exit(f"The preview does not warn of the pool:\n{output}")
    Path(picture).write_text(draw(output), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
