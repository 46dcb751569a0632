"""Check that evenmatch and pyffish agree on the legal moves, and on how games end.

Both follow seeded games under each variant of variants.toml. So they do with each
fairy piece added to chess, and with three at a time on boards of up to 12 by 10.
evenmatch is asked through `uci`, after the moves so far and from pyffish's FEN.
Usage: pyffish_agreement.py PATH_OF_EVENMATCH [NUMBER_OF_RANDOM_VARIANTS [SEED]]
"""

import random
import re
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import fairy_pieces
import pyffish  # type: ignore[import-not-found, import-untyped, unused-ignore]

RANDOM_VARIANTS = 60
GAMES = 3
# Where no game has ended yet, more are played.
MOST_GAMES = 12
FAIRY_PLIES = 30
MOST_PLIES = 120
# Random play seldom ends a game, so after the opening one side mostly searches.
OPENING_PLIES = 14
SEARCH_SHARE = 0.8
RESULTS = {"mate 0": "lost", "cp 0": "drawn", "cp 30000": "won"}
PASS = "0000"


class DisagreementError(Exception):
    """The two programs differ."""


@dataclass(frozen=True)
class Variant:
    """The same rules in both programs."""

    title: str
    # Its name in pyffish, which has loaded it.
    name: str
    rule_file: str
    start: Callable[[random.Random], str]
    is_built_in: bool = False
    is_chess960: bool = False
    is_played_out: bool = True


class Engine:
    """A running `evenmatch uci`."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        """Talk to this process."""
        self.process = process

    def ask(self, commands: str, last: str) -> str:
        """Return all that it says, up to the line that starts with `last`."""
        assert self.process.stdin and self.process.stdout
        print(commands, file=self.process.stdin, flush=True)
        heard = ""
        for line in self.process.stdout:
            heard += line
            if line.startswith(last):
                if "info string" in heard:
                    break
                return heard
        raise DisagreementError(f"after `{commands}` we say:\n{heard}")

    def moves(self, position: str) -> set[str]:
        """List the legal moves in coordinates."""
        heard = self.ask(f"position {position}\ngo perft 1", "Nodes searched")
        return set(re.findall(r"^(\S+): 1$", heard, re.MULTILINE))

    def search(self, position: str) -> tuple[str, str]:
        """Return the score and the move of a short search."""
        heard = self.ask(f"position {position}\ngo nodes 400", "bestmove")
        return re.findall(r"score (\S+ \S+)", heard)[-1], heard.split()[-1]


def shuffled_start(usual: str, dice: random.Random) -> str:
    """Shuffle the back rank, with the king between the rooks and room to castle."""
    rows = usual.split()[0].split("/")
    row = dice.sample(rows[0], len(rows[0]))
    royal_three = iter("rkr")
    for file, letter in enumerate(row):
        row[file] = next(royal_three) if letter in "rk" else dice.choice(letter + "..")
    back = re.sub(r"\.+", lambda run: str(len(run[0])), "".join(row))
    return "/".join([back, *rows[1:-1], back.upper()]) + " w KQkq - 0 1"


def listed_variants() -> Iterator[Variant]:
    """Read variants.toml."""
    text = Path(__file__).with_name("variants.toml").read_text(encoding="utf-8")
    for name, keys in tomllib.loads(text).items():
        if "base" in keys:
            pyffish.load_variant_config(f"[{name}:{keys['base']}]\n{keys['theirs']}\n")
        ours = keys.get("ours", "")
        if not ours.startswith("extends"):
            ours = f'extends = "{keys.get("built_in", "chess")}"\n{ours}'
        usual, is_shuffled = pyffish.start_fen(name), "shuffled" in keys
        start = partial(shuffled_start if is_shuffled else lambda fen, _: fen, usual)
        yield Variant(name, name, ours, start, "built_in" in keys, is_shuffled)


def fairy_variants(count: int) -> Iterator[Variant]:
    """Add each piece to chess, and then make up variants."""
    single = map(fairy_pieces.one_piece, fairy_pieces.PIECES)
    for fairy in [*single, *map(fairy_pieces.random_variant, range(count))]:
        name = f"fairy{len(pyffish.variants())}"
        pyffish.load_variant_config(fairy.their_rules(name))
        title = f"{fairy.files}x{fairy.ranks} {' '.join(fairy.pieces)}"
        start = partial(fairy.random_start, name)
        yield Variant(title, name, fairy.our_rules(), start, is_played_out=False)


def sort_of(move: str, fen: str) -> str:
    """Name what is special about one of pyffish's moves, if anything is."""
    if "@" in move:
        return "drop"
    rows = fen.split()[0].partition("[")[0].split("/")[::-1]
    rows = [re.sub(r"\d+", lambda run: "." * int(run[0]), row) for row in rows]
    start, end = (
        (ord(file) - ord("a"), int(rank) - 1)
        for file, rank in re.findall(r"([a-l])(\d+)", move)
    )
    mover, target = (rows[rank][file] for file, rank in (start, end))
    if start == end:
        return "pass"
    if mover in "Kk" and start[1] == end[1]:
        is_partner = mover + target in ("KR", "kr")
        return "castling" if is_partner or abs(start[0] - end[0]) > 1 else ""
    if mover in "Pp" and fen.split()[3].startswith(move[2:4]):
        return "en passant"
    return "promotion" if move[-1].isalpha() else ""


def compare_a_game(engine: Engine, variant: Variant, dice: random.Random) -> list[str]:
    """Return the special moves that were played, and the result if there was one."""
    name, is_960, fen = variant.name, variant.is_chess960, variant.start(dice)
    story = ("startpos" if variant.is_built_in else f"fen {fen}") + " moves"
    searcher, seen = dice.randrange(2), list[str]()
    for ply in range(MOST_PLIES if variant.is_played_out else FAIRY_PLIES):
        sorts = {m: sort_of(m, fen) for m in pyffish.legal_moves(name, fen, [], is_960)}
        theirs = {PASS if sort == "pass" else m: m for m, sort in sorts.items()}
        for position in story, f"fen {fen}":
            if (ours := engine.moves(position)) != set(theirs):
                raise DisagreementError(
                    f"in {fen} only we have {sorted(ours - set(theirs))}, only pyffish "
                    f"{sorted(set(theirs) - ours)}, after `position {position}`"
                )
            # A side that has lost its last piece cannot be set up.
            if not theirs:
                break
        if not theirs:
            value = pyffish.game_result(name, fen, [], is_960)
            result = "won" if value > 0 else "lost" if value < 0 else "drawn"
            if RESULTS[engine.search(story)[0]] != result:
                raise DisagreementError(f"only for pyffish is {fen} {result}: {story}")
            return [*seen, "ended", result]
        searches = variant.is_played_out and ply >= OPENING_PLIES
        if searches and ply % 2 == searcher and dice.random() < SEARCH_SHARE:
            move = theirs[engine.search(story)[1]]
        else:
            # Each sort of move is as likely as all the ordinary ones together.
            sort = dice.choice(sorted(set(sorts.values())))
            move = dice.choice(sorted(m for m in sorts if sorts[m] == sort))
        seen += filter(None, [sorts[move]])
        fen, story = pyffish.get_fen(name, fen, [move], is_960), f"{story} {move}"
    return seen


def compare(program: str, rules: Path, variant: Variant, seed: str) -> Counter[str]:
    """Play some games, and count what happened in them."""
    rules.write_text(variant.rule_file, encoding="utf-8")
    command, pipe = [program, "uci", "--rules", str(rules)], subprocess.PIPE
    dice, seen = random.Random(variant.title + seed), Counter[str]()
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:
        engine = Engine(process)
        option = f"setoption name UCI_Chess960 value {variant.is_chess960}"
        engine.ask(f"{option}\nisready", "readyok")
        for games in range(1, MOST_GAMES + 1):
            seen.update(compare_a_game(engine, variant, dice))
            if games >= GAMES and (seen["ended"] or not variant.is_played_out):
                return seen
    raise DisagreementError(f"none of {MOST_GAMES} games came to an end")


def main() -> int:
    """Compare every variant, and return the exit status."""
    if len(sys.argv) not in (2, 3, 4):
        sys.exit(__doc__)
    count = int(sys.argv[2]) if sys.argv[2:] else RANDOM_VARIANTS
    variants = [*listed_variants(), *fairy_variants(count)]
    agreed, total = 0, Counter[str]()
    with tempfile.TemporaryDirectory() as folder:
        rules = Path(folder, "rules.toml")
        for variant in variants:
            try:
                seen = compare(sys.argv[1], rules, variant, "".join(sys.argv[3:]))
            except (DisagreementError, BrokenPipeError) as fault:
                print(f"{variant.title}: {fault}\n{variant.rule_file}", flush=True)
            else:
                print(f"{variant.title}: agrees, {dict(seen)}", flush=True)
                agreed, total = agreed + 1, total + seen
    print(f"{agreed} of {len(variants)} variants agree, {dict(total)}")
    return int(agreed != len(variants))


if __name__ == "__main__":
    sys.exit(main())
