"""Checks piece verdicts and `diff` against known answers, over many seeds.

Usage: piece_statistics.py EVENMATCH [SECTION ...]
"""

import csv
import io
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

Row = dict[str, str]
SEEDS = range(1, 21)
QUICK_BOT = "search:nodes=100"
KAUFMAN = {"pawn": 1.0, "knight": 3.25, "bishop": 3.25, "rook": 5.0, "queen": 9.75}
WRONG_PRICES = {"pawn": 5, "knight": 1, "bishop": 8, "rook": 2, "queen": 3}


class Bench:
    """Runs the program in a folder of its own."""

    def __init__(self, program: Path, folder: Path) -> None:
        self.program = program
        self.folder = folder

    def table(self, *arguments: str) -> list[Row]:
        command = [str(self.program), *arguments, "--format", "csv"]
        done = subprocess.run(
            command, cwd=self.folder, capture_output=True, text=True, check=True
        )
        return list(csv.DictReader(io.StringIO(done.stdout)))

    def pieces(self, rules: str, bot: str, games: int, *more: str) -> dict[str, Row]:
        (self.folder / "trial.toml").write_text(rules)
        options = [
            "--rules",
            "trial.toml",
            "--bots",
            bot,
            "--games",
            str(games),
            "--store",
            "none",
        ]
        return {row["piece"]: row for row in self.table("pieces", *options, *more)}


def piece(name: str, letter: str, value: float, moves: str) -> str:
    return f'[pieces.{name}]\nletter = "{letter}"\nvalue = {value}\nmoves = "{moves}"\n'


def mispriced_chess() -> str:
    prices = (
        f"pieces.{name}.value = {value}\n" for name, value in WRONG_PRICES.items()
    )
    return 'extends = "chess"\n' + "".join(prices)


def kaufman(bench: Bench) -> bool:
    """Chess values land near Kaufman's, although the listed ones are badly wrong."""
    rows = bench.pieces(mispriced_chess(), "search:nodes=3000", 2000)
    scale = sum(KAUFMAN.values()) / sum(float(row["measured"]) for row in rows.values())
    misses = 0
    for name, known in KAUFMAN.items():
        value = scale * float(rows[name]["measured"])
        elo = "{elo} Elo ({elo_low} to {elo_high})".format_map(rows[name])
        print(
            f"{name}: {elo}, scaled {value:.2f}, Kaufman {known}, {value / known - 1:+.0%}"
        )
        misses += abs(value / known - 1) > (0.35 if name == "pawn" else 0.2)
    return misses == 0


def compound(bench: Bench) -> bool:
    """A bishop-knight compound is worth more than its parts."""
    rules = mispriced_chess() + piece("archbishop", "A", 2, "BN")
    rows = bench.pieces(rules, "search:nodes=3000", 1000)
    for name in ("archbishop", "bishop", "knight"):
        print("{piece}: {elo} Elo ({elo_low} to {elo_high})".format_map(rows[name]))
    return float(rows["archbishop"]["elo"]) > float(rows["bishop"]["elo"]) + float(
        rows["knight"]["elo"]
    )


def twins() -> str:
    """A king, and six pieces that all move as rooks of range 2."""
    army = (piece(f"twin_{letter}", letter, 3, "R2") for letter in "ABCDEF")
    return piece("king", "K", 100, "K") + "royal = true\n" + "".join(army)


def planted(bench: Bench) -> bool:
    """A piece worth twice its price is flagged."""
    rules = 'extends = "chess"\n' + piece("planted", "X", 1.5, "N")
    runs = [bench.pieces(rules, QUICK_BOT, 1500, "--seed", str(seed)) for seed in SEEDS]
    flagged = sum(run["planted"]["verdict"] == "overpowered" for run in runs)
    print(f"flagged in {flagged} of {len(runs)} runs")
    return flagged >= 19


def identical(bench: Bench) -> bool:
    """Identical pieces at one price are not flagged."""
    runs = [
        bench.pieces(twins(), QUICK_BOT, 600, "--seed", str(seed)) for seed in SEEDS
    ]
    flagged = sum(
        any(row["verdict"].endswith("powered") for row in run.values()) for run in runs
    )
    measured = sum(all(row["ratio"] for row in run.values()) for run in runs)
    print(f"a flag in {flagged} of {len(runs)} runs, of which {measured} gave values")
    return flagged <= 2 and measured == len(runs)


def coverage(bench: Bench) -> bool:
    """Intervals hold a much longer run's values, for all pieces at once."""
    rules = 'extends = "zombies"\n'
    truth = bench.pieces(rules, QUICK_BOT, 20_000, "--seed", "1000", "--effort", "deep")

    def covers(row: Row) -> bool:
        return (
            float(row["low"])
            <= float(truth[row["piece"]]["measured"])
            <= float(row["high"])
        )

    runs = [bench.pieces(rules, QUICK_BOT, 1000, "--seed", str(seed)) for seed in SEEDS]
    covered = [[covers(row) for row in run.values()] for run in runs]
    whole, single = sum(map(all, covered)), sum(map(sum, covered))
    print(
        f"all pieces covered in {whole} of {len(runs)} runs; {single} of {len(runs) * len(truth)} intervals"
    )
    # At a true 95%, 16 or fewer of 20 come up once in 60.
    return whole >= 17


def variance(bench: Bench) -> bool:
    """The usual design needs at most half the plain one's time for a precision, and agrees with it."""

    def measure(games: int, *more: str) -> tuple[dict[str, Row], float]:
        before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
        rows = bench.pieces('extends = "zombies"\n', "search:nodes=300", games, *more)
        seconds = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before
        squares = [
            ((float(row["high"]) - float(row["low"])) / 2) ** 2 for row in rows.values()
        ]
        print(
            f"{games} games {' '.join(more)}: {seconds:.0f} s, mean squared margin {sum(squares) / len(rows):.2f}"
        )
        return rows, seconds * sum(squares)

    (plain, plain_cost), (usual, usual_cost) = measure(6000, "--plain"), measure(4000)
    moved = differences(plain, usual)
    print(
        f"time for one precision: {usual_cost / plain_cost:.2f} of the plain design's; {moved} values moved"
    )
    return usual_cost <= plain_cost / 2 and moved == 0


def differences(plain: dict[str, Row], usual: dict[str, Row]) -> int:
    """Prints both designs' values, and counts those that differ by more than chance."""
    moved = 0
    for name, row in usual.items():
        both = (plain[name], row)
        spans = ("{measured} ({low} to {high})".format_map(each) for each in both)
        print(name, *spans, sep=" | ")
        margins = [(float(each["high"]) - float(each["low"])) / 2 for each in both]
        gap = float(row["measured"]) - float(plain[name]["measured"])
        moved += gap**2 > margins[0] ** 2 + margins[1] ** 2
    return moved


def designs(bench: Bench) -> bool:
    """The two designs agree under rules that had no part in choosing the armies."""
    unseen = Path(__file__).resolve().parent.parent / "benches/rules/unseen"
    rule_sets = {
        "atomic": 'extends = "atomic"\n',
        "knightmate": (unseen / "knightmate.toml").read_text(),
        "losalamos": (unseen / "losalamos.toml").read_text(),
    }
    moved = 0
    for name, rules in rule_sets.items():
        print(f"{name} | plain | usual")
        plain = bench.pieces(rules, QUICK_BOT, 4000, "--plain")
        moved += differences(plain, bench.pieces(rules, QUICK_BOT, 2500))
    print(f"{moved} values moved")
    return moved == 0


def noise(bench: Bench) -> bool:
    """Two seeds of one campaign seldom differ significantly."""

    def report(seed: int) -> str:
        options = [
            "--bots",
            "easy,good,search:nodes=30",
            "--games",
            "100",
            "--effort",
            "quick",
            "--store",
            "none",
        ]
        bench.table("report", *options, "--seed", str(seed), "--out", f"seed{seed}")
        return f"seed{seed}"

    diffs = [bench.table("diff", report(seed), report(seed + 100)) for seed in SEEDS]
    alarms = sum(any(row["significant"] == "true" for row in diff) for diff in diffs)
    print(
        f"something significant in {alarms} of {len(diffs)} diffs of about {len(diffs[0])} figures"
    )
    return alarms <= 2


def main() -> int:
    checks: list[Callable[[Bench], bool]] = [
        kaufman,
        compound,
        planted,
        identical,
        coverage,
        variance,
        designs,
        noise,
    ]
    sections = {check.__name__: check for check in checks}
    failed = []
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(sys.argv[1]).resolve(), Path(folder))
        for name in sys.argv[2:] or sections:
            print(f"== {name}: {sections[name].__doc__}", flush=True)
            if not sections[name](bench):
                failed.append(name)
    print("failed: " + ", ".join(failed) if failed else "all hold")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
