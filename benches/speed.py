"""Time evenmatch beside its peers, and print the figures as Markdown.

It builds the release program, and installs the peers under target/.
"""

import argparse
import os
import platform
import re
import tempfile
from pathlib import Path

import commands
import large
import mechanics
import peers
import ratios
from measure import Meter
from subject import Subject, markdown

SECTIONS = {
    section.__name__: section
    for section in (
        *(ratios.perft, ratios.games, ratios.search, ratios.match, ratios.invented),
        *(large.large_boards, mechanics.variants, mechanics.mechanics),
        *(commands.commands, commands.many_games, commands.many_missions),
        *(commands.threads, commands.jumper, commands.report),
    )
}


def processor() -> str:
    """Name the processor."""
    info = Path("/proc/cpuinfo")
    names = (
        re.findall(r"model name\s*: (.*)", info.read_text()) if info.exists() else []
    )
    return f"{names[0] if names else platform.machine()}, {os.cpu_count()} cores"


def main() -> None:
    """Run the sections that are asked for."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"any of: {', '.join(SECTIONS)}")
    parser.add_argument("--program", type=Path, help="time this build of evenmatch")
    parser.add_argument("--repeats", type=int, default=5, help="runs for each median")
    parser.add_argument(
        "--cpu", action="store_true", help="count processor time, for a busy machine"
    )
    options = parser.parse_args()
    if unknown := set(options.sections) - set(SECTIONS):
        parser.error(f"no section is called {min(unknown)}: use {', '.join(SECTIONS)}")
    program = options.program or peers.built("evenmatch")
    clock = "Processor time" if options.cpu else "Wall-clock time"
    print(f"{clock} on {processor()}.\n", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        meter = Meter(Path(folder), options.cpu, max(options.repeats, 1))
        subject = Subject(program.resolve(), meter)
        for name in options.sections or SECTIONS:
            print(markdown(SECTIONS[name](subject)), flush=True)


if __name__ == "__main__":
    main()
