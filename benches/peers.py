"""Build evenmatch, and install the programs that it is measured against."""

import json
import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PEERS = ROOT / "target" / "peers"


def call(*words: str | Path, folder: Path = ROOT) -> str:
    """Run a step of the set-up, and return its output."""
    result = subprocess.run(
        words, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8", check=False
    )
    if result.returncode != 0:
        sys.exit(f"{' '.join(map(str, words))} failed")
    return result.stdout


@cache
def built(name: str, *options: str | Path) -> Path:
    """Build a program for release, and return its path."""
    output = call(
        *("cargo", "build", "--release", "--bin", name),
        *options,
        "--message-format=json-render-diagnostics",
    )
    messages = [json.loads(line) for line in output.splitlines()]
    return next(
        Path(message["executable"])
        for message in messages
        if message.get("executable") and message["target"]["name"] == name
    )


def cozy_chess() -> Path:
    """Return a program around the cozy-chess crate."""
    return built(
        "cozy", "--manifest-path=benches/cozy/Cargo.toml", "--target-dir", PEERS
    )


@cache
def fairy_stockfish() -> Path:
    """Return the installed Fairy-Stockfish, or unpack Debian's without root."""
    folders = [os.environ.get("PATH", ""), "/usr/games", str(PEERS / "usr/games")]
    if found := shutil.which("fairy-stockfish", path=os.pathsep.join(folders)):
        return Path(found)
    if not shutil.which("apt-get"):
        sys.exit("put fairy-stockfish on the PATH, or leave out `search` and `match`")
    PEERS.mkdir(parents=True, exist_ok=True)
    call("apt-get", "download", "fairy-stockfish", folder=PEERS)
    call("dpkg", "--extract", max(PEERS.glob("fairy-stockfish*.deb")), PEERS)
    return PEERS / "usr/games/fairy-stockfish"


@cache
def python_with_openspiel() -> Path:
    """Return the Python of a virtual environment that holds OpenSpiel."""
    python = PEERS / "venv/bin/python"
    if not python.exists():
        call(sys.executable, "-m", "venv", PEERS / "venv")
    call(python, "-m", "pip", "install", "--quiet", "open_spiel==2.0.2")
    return python
