"""What the mechanics of board games and tactics games cost."""

import sys
from functools import partial

import peers
from engine import Engine
from measure import Word
from ratios import HEADING, counting, row
from subject import Subject, Table

# Our name, Fairy-Stockfish's, and a depth.
VARIANTS = [
    ("capablanca", "capablanca", 5),
    ("loop", "loop", 5),
    ("atomic", "nocheckatomic", 5),
    ("breakthrough", "breakthrough", 6),
    ("horde", "horde", 6),
    ("antichess", "antichess", 6),
    ("kingofthehill", "kingofthehill", 5),
    ("threecheck", "3check", 5),
]
PERFT_TARGET = 4
GAMES_TARGET = 0.5
GAMES = 10_000

BOARDS = {
    "zombies": "dzacdazd/ssssssss/8/{}/{}/8/PPPPPPPP/RNBQKBNR w",
    "chess": "rnbqkbnr/pppppppp/8/{}/{}/8/PPPPPPPP/RNBQKBNR w",
}
OPEN = ("8", "8")
# The middle ranks, and keys for the pawns and the knights.
MECHANICS = {
    "health": (OPEN, ["health=2"]),
    "damage": (OPEN, ["health=3", "damage=2"]),
    "pushes": (OPEN, ["pushes=W"]),
    "pushes into water": (("2~5", "5~2"), ["pushes=W"]),
    "explodes": (OPEN, ["explodes=K"]),
    "leaves": (OPEN, ["leaves=bishop"]),
    "flies": (("2~2%2", "2%2~2"), ["flies=true"]),
    "water": (("2~5", "5~2"), []),
    "mud": (("2%%4", "4%%2"), []),
}
TURNS = ["2", "each"]


def variant_row(subject: Subject, ours: str, theirs: str, depth: int) -> list[str]:
    """Count leaves with both programs."""
    program = peers.newest_fairy_stockfish(large_boards=ours == "capablanca")
    peer = Engine(
        subject.meter, (program,), f"setoption name UCI_Variant value {theirs}\n"
    )
    perft: list[Word] = ["perft", f"--rules={ours}", f"--depth={depth}"]
    leaves = int(subject.run(*perft).output)

    def their_perft() -> float:
        counted, seconds = peer.perft("startpos", depth)
        if counted != leaves:
            sys.exit(f"in {ours} the programs count {leaves} and {counted} leaves")
        return leaves / seconds

    speed, their_speed = subject.meter.medians(
        [counting(subject, subject.program, *perft), their_perft]
    )
    work = f"{ours}, depth {depth}"
    return row(work, speed, "newest Fairy-Stockfish", their_speed, PERFT_TARGET)


def variants(subject: Subject) -> Table:
    """Count moves under the built-in rules that Fairy-Stockfish plays too."""
    rows = [variant_row(subject, *variant) for variant in VARIANTS]
    return "Variants, in perft leaves", [HEADING, *rows]


def moves_a_second(
    subject: Subject, rules: str, middle: tuple[str, str], settings: list[str]
) -> float:
    """Play random games."""
    options = ["--rules", rules, "--layout", BOARDS[rules].format(*middle)]
    options += [f"--set={setting}" for setting in settings]
    run = subject.play("battle", *options, "--bots=random", "--games", GAMES)
    return GAMES * float(run.rows()[0]["mean_plies"]) / run.seconds


def mechanics(subject: Subject) -> Table:
    """Play random games with one mechanic, beside the same game without it."""
    cases = [
        (
            rules,
            name,
            middle,
            [f"pieces.{p}.{k}" for p in ("pawn", "knight") for k in keys],
        )
        for rules in BOARDS
        for name, (middle, keys) in MECHANICS.items()
    ]
    cases += [("zombies", f"turn = {t}", OPEN, [f"game.turn={t}"]) for t in TURNS]
    rows = []
    for rules, name, middle, settings in cases:
        speeds = subject.meter.medians(
            [
                partial(moves_a_second, subject, rules, middle, settings),
                partial(moves_a_second, subject, rules, OPEN, []),
            ]
        )
        rows.append(
            row(f"{rules}, {name}", speeds[0], "without", speeds[1], GAMES_TARGET)
        )
    return "Random games under each mechanic, in moves", [HEADING, *rows]
