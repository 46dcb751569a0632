"""Check that `evenmatch solve` finds the forced mates that Stockfish finds.

Positions come from seeded games of Stockfish against random moves.
Usage: stockfish_mates.py PATH_OF_EVENMATCH [PATH_OF_STOCKFISH]
"""

import csv
import random
import re
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

LONGEST = 4
OF_EACH_LENGTH = 8
MOST_SECONDS = 1.0
# Stockfish prunes, so it needs far more plies than a mate has to be sure of the shortest.
CERTAIN = "nodes 400000"
QUICK = "nodes 3000"


class Stockfish:
    """One Stockfish process, spoken to over UCI."""

    def __init__(self, path: str) -> None:
        self.process = subprocess.Popen(
            [path], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        )

    def ask(self, commands: str, last: str) -> str:
        """Send commands, and return the reply up to the line that starts with `last`."""
        assert self.process.stdin and self.process.stdout
        print(commands, file=self.process.stdin, flush=True)
        reply = ""
        for line in self.process.stdout:
            reply += line
            if line.startswith(last):
                return reply
        sys.exit("Stockfish stopped")

    def after(self, fen: str, moves: list[str]) -> str:
        """Return the FEN after some moves."""
        reply = self.ask(f"position fen {fen} moves {' '.join(moves)}\nd", "Checkers")
        return str(re.findall("Fen: (.*)", reply)[0])

    def legal(self, fen: str) -> list[str]:
        """Return the legal moves."""
        reply = self.ask(f"position fen {fen}\ngo perft 1", "Nodes searched")
        return sorted(re.findall(r"^(\w+): 1$", reply, re.MULTILINE))

    def think(self, fen: str, limits: str) -> tuple[str, int | None]:
        """Return the best move, and the moves to a mate if it sees one."""
        reply = self.ask(f"ucinewgame\nposition fen {fen}\ngo {limits}", "bestmove")
        kind, score = re.findall(r"score (\w+) (-?\d+)", reply)[-1]
        best = re.findall(r"bestmove (\S+)", reply)[0]
        return best, int(score) if kind == "mate" else None


def find_mates(stockfish: Stockfish) -> dict[str, int]:
    """Return FENs with the length of their mate, at most one of each length a game."""
    dice = random.Random(1)
    mates: dict[str, int] = {}
    while len(mates) < LONGEST * OF_EACH_LENGTH:
        fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
        strong = dice.randrange(2)
        wanted = {
            length
            for length in range(1, LONGEST + 1)
            if list(mates.values()).count(length) < OF_EACH_LENGTH
        }
        for ply in range(120):
            moves = stockfish.legal(fen)
            if not moves:
                break
            move = dice.choice(moves)
            if ply % 2 == strong:
                move, mate = stockfish.think(fen, QUICK)
                mate = stockfish.think(fen, CERTAIN)[1] if mate else None
                if mate is not None and mate in wanted:
                    wanted.remove(mate)
                    mates[fen] = mate
            fen = stockfish.after(fen, [move])
    return mates


def solve(program: str, fen: str) -> tuple[dict[str, str], float]:
    """Return evenmatch's row for a position, and the processor seconds that it took."""
    with tempfile.TemporaryDirectory() as folder:
        mission = Path(folder, "mate.toml")
        player = "white" if " w " in fen else "black"
        mission.write_text(f'layout = "{fen}"\nplayer = "{player}"\n', encoding="utf-8")
        options = f"--rules chess --moves {LONGEST} --threads 1 --format csv".split()
        before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
        result = subprocess.run(
            [program, "solve", str(mission), *options],
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
    if result.returncode != 0:
        sys.exit(f"solve failed on {fen}:\n{result.stderr}")
    seconds = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before
    return next(csv.DictReader(result.stdout.splitlines())), seconds


def complaint(stockfish: Stockfish, fen: str, mate: int, row: dict[str, str]) -> str:
    """Say how a row differs from Stockfish's answer, or return nothing."""
    if (row["verdict"], row["moves"]) != ("win", str(mate)):
        return f"Stockfish mates in {mate}, and we say {row['detail']}"
    line = re.sub("[-=]", "", row["line"]).lower().split()
    if stockfish.think(stockfish.after(fen, line[:1]), CERTAIN)[1] != 1 - mate:
        return f"{line[0]} does not mate in {mate}"
    is_mate = stockfish.think(stockfish.after(fen, line), QUICK)[1] == 0
    if not is_mate or len(line) != 2 * mate - 1:
        return f"{row['line']} is not a mate in {mate}"
    return ""


def main() -> int:
    """Compare every position, and return the exit status."""
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    installed = shutil.which("stockfish") or "/usr/games/stockfish"
    stockfish = Stockfish(sys.argv[2] if len(sys.argv) == 3 else installed)
    mates = find_mates(stockfish)
    agreed, slowest = 0, 0.0
    for fen, mate in mates.items():
        row, seconds = solve(sys.argv[1], fen)
        problem = complaint(stockfish, fen, mate, row)
        print(f"{fen}: {problem or f'mate in {mate}'}, {seconds:.2f} s", flush=True)
        agreed += not problem
        slowest = max(slowest, seconds)
    stockfish.process.communicate("quit\n")
    print(f"{agreed} of {len(mates)} mates agree; the slowest took {slowest:.2f} s")
    return int(agreed != len(mates) or slowest > MOST_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
