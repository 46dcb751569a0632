"""Checks what `generate` and `draft` make, from outside.

- curves: a generated campaign follows its curve on a fresh seed, passes `check`,
  and has no two missions alike, on the bundled rules and on two invented ones;
- mates: python-chess agrees that each chess puzzle has one mate in two, and no quicker;
- planted: a chess piece at half its usual price fills the best army until it is repriced;
- triplets: so does one of three like pieces, whose fair prices are known to be equal.
"""

import argparse
import csv
import io
import itertools
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import chess

Row = dict[str, str]
FIRST, LAST, TOLERANCE = 0.9, 0.2, 0.07
JUDGING_SEED = 1_000_000

MARSH = """
name = "Marsh"
board = { files = 7, ranks = 7 }
[pieces]
chief = { letter = "K", value = 100, moves = "K", royal = true, confined = "a1-g3" }
spear = { letter = "S", value = 1, moves = "fWfcF" }
archer = { letter = "A", value = 4, moves = "mK", shoots = "DA" }
heron = { letter = "H", value = 4, moves = "B", flies = true }
ogre = { letter = "O", value = 6, moves = "W", health = 2 }
"""
FERRY = """
name = "Ferry"
board = { files = 9, ranks = 6 }
game = { wins = [{ reach = "*6", piece = "envoy" }], ply_limit = 120 }
[pieces]
envoy = { letter = "E", value = 5, moves = "W" }
hopper = { letter = "H", value = 3, moves = "mK", jumps = "W" }
camel = { letter = "C", value = 3, moves = "CW" }
ram = { letter = "R", value = 4, moves = "R2" }
"""
GAMES = {
    "bundled": (None, []),
    "marsh": (
        MARSH,
        ["--terrain", "water,mud,none", "--goals", "defeat,capture,survive"],
    ),
    "ferry": (FERRY, ["--terrain", "walls,none"]),
}
TRIPLETS = """
board = { files = 5, ranks = 5 }
game = { ply_limit = 60 }
[pieces]
king = { letter = "K", value = 100, moves = "K", royal = true }
ann = { letter = "A", value = 4, moves = "K" }
bob = { letter = "B", value = 4, moves = "K" }
cid = { letter = "C", value = 4, moves = "K" }
"""
# A piece, its letter and its fair price.
Plant = tuple[str, str, float]


@dataclass(frozen=True)
class Program:
    path: Path
    folder: Path

    def run(self, *arguments: object) -> subprocess.CompletedProcess[str]:
        command = [str(self.path), *map(str, arguments), "--store", "none"]
        return subprocess.run(
            command, cwd=self.folder, capture_output=True, text=True, check=False
        )

    def table(self, *arguments: object) -> list[Row]:
        ran = self.run(*arguments, "--format", "csv")
        if ran.returncode:
            sys.exit(ran.stderr)
        return list(csv.DictReader(io.StringIO(ran.stdout)))


def curves(program: Program, options: argparse.Namespace) -> bool:
    passed = True
    for name in options.games:
        rules, choices = GAMES[name]
        if rules:
            (program.folder / "rules.toml").write_text(rules)
            choices = ["--rules", "rules.toml", *choices]
        curve = ["--count", options.count, "--clears", f"{FIRST}..{LAST}"]
        made = program.table("generate", *curve, *choices, "--out", name)
        again = ["missions", name, "--seed", JUDGING_SEED, "--bots"]
        rows = program.table(*again, "casual", "--games", 1000)
        step = (LAST - FIRST) / (options.count - 1)
        misses = [
            abs(float(row["clear_rate"]) - FIRST - step * place)
            for place, row in enumerate(rows)
        ]
        rows = program.table(*again, "hard", "--games", 40)
        hard = min(float(row["clear_rate"]) for row in rows)
        layouts = [set(row["layout"].split(",")[1:]) for row in made]
        shared = max(
            len(one & other) / min(len(one), len(other))
            for one, other in itertools.combinations(layouts, 2)
        )
        ships = program.run("check", name, "--effort", options.effort).returncode == 0
        print(
            f"{name}: {len(made)} missions, {100 * sum(misses) / len(misses):.1f} points"
            f" off on average and {100 * max(misses):.1f} at most; hard clears at least"
            f" {hard:.0%}; two share at most {shared:.0%}; check passes: {ships}"
        )
        follows = len(made) == options.count and max(misses) <= TOLERANCE
        passed &= follows and hard >= 0.5 and shared <= 0.5 and ships
    return passed


def mates_within(board: chess.Board, moves: int) -> list[chess.Move]:
    """The first moves that force mate."""

    def after(position: chess.Board, move: chess.Move) -> chess.Board:
        later = position.copy(stack=False)
        later.push(move)
        return later

    def is_lost(position: chess.Board) -> bool:
        if moves == 1 or not position.legal_moves:
            return position.is_checkmate()
        replies = position.legal_moves
        return all(mates_within(after(position, it), moves - 1) for it in replies)

    return [move for move in board.legal_moves if is_lost(after(board, move))]


def board_of(layout: str) -> chess.Board:
    if "/" in layout:
        return chess.Board(layout)
    turn, *tokens = layout.split(",")
    board = chess.Board(f"8/8/8/8/8/8/8/8 {turn} - - 0 1")
    for token in tokens:
        letter = token[0] if token[1] == "w" else token[0].lower()
        board.set_piece_at(
            chess.parse_square(token[2:]), chess.Piece.from_symbol(letter)
        )
    return board


def mates(program: Program, options: argparse.Namespace) -> bool:
    wanted = ["--rules", "chess", "--puzzles", 2, "--count", options.count]
    rows = program.table("generate", *wanted, "--out", "mates")
    boards = [board_of(row["layout"]) for row in rows]
    sound = sum(
        len(mates_within(it, 2)) == 1 and not mates_within(it, 1) for it in boards
    )
    print(f"mates: {sound} of {options.count} have exactly one mate in two")
    return bool(sound == options.count)


def planted(program: Program, options: argparse.Namespace) -> bool:
    plants = [("knight", "N", 3.0), ("rook", "R", 5.0), ("bishop", "B", 3.0)]
    return is_repriced(program, options, plants, "--rules chess --budget 18")


def triplets(program: Program, options: argparse.Namespace) -> bool:
    (program.folder / "triplets.toml").write_text(TRIPLETS)
    plants = [("ann", "A", 4.0), ("bob", "B", 4.0), ("cid", "C", 4.0)]
    game = "--rules triplets.toml --budget 16 --bots search:nodes=40 --games 1000"
    return is_repriced(program, options, plants, game)


def is_repriced(
    program: Program, options: argparse.Namespace, plants: list[Plant], game: str
) -> bool:
    before = after = 0
    for seed in range(1, options.seeds + 1):
        name, letter, fair = plants[seed % len(plants)]
        plant = [*game.split(), "--set", f"pieces.{name}.value={fair / 2}"]
        play = ["--seed", seed, "--effort", options.effort]
        listed = program.table("draft", *plant, *play, "--out", "out")
        repriced, prices = (
            list(csv.DictReader((program.folder / f"out/{table}.csv").open()))
            for table in ["repriced", "prices"]
        )
        price = next(
            row["proposed"] or row["listed"] for row in prices if row["piece"] == name
        )
        best, then = listed[0], (repriced or listed)[0]
        before += best["army"].count(letter) * fair / 2 > float(best["cost"]) / 2
        after += then["army"].count(letter) * float(price) > float(then["cost"]) / 2
        print(
            f"seed {seed}: {name} at {fair / 2}: {best['army']}; at {price}: {then['army']}"
        )
    print(
        f"The planted piece takes over half of the best army's cost in {before} of"
        f" {options.seeds} seeds, and after repricing in {after}"
    )
    return bool(20 * before >= 19 * options.seeds and 20 * after <= options.seeds)


def main() -> int:
    checks = {check.__name__: check for check in [curves, mates, planted, triplets]}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("evenmatch", type=Path)
    parser.add_argument("checks", nargs="+", choices=checks)
    parser.add_argument("--games", nargs="+", choices=GAMES, default=list(GAMES))
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--effort", default="normal", help="of `check` and `draft`")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        program = Program(options.evenmatch.resolve(), Path(folder))
        results = [checks[name](program, options) for name in options.checks]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
