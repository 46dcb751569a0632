"""Check that evenmatch and pyffish list the same moves for fairy pieces.

Each piece joins chess, under the check rule, in seeded random games.
Usage: pyffish_agreement.py PATH_OF_EVENMATCH
"""

import csv
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pyffish  # type: ignore[import-not-found, import-untyped, unused-ignore]

PIECES = [
    *["WD", "FA", "HG", "C", "Z", "LJ", "BN", "mNcK", "mBcR"],
    *["NN", "L0", "CC", "N2", "R2", "B3", "W0"],
    *["mRcpR", "pR", "mBcpB", "gQ", "gR", "mKcgB"],
    *["nN", "nA", "nD", "nZ", "FnN"],
    *["lhN", "rhN", "fhN", "bhNfW", "ffNbsN", "fsNbbN", "lvNrrN", "hrN", "hlN"],
    *["flFbrF", "fFvW", "fsWbF", "fRbB", "sRvW", "lRrF"],
    # pyffish overlooks checks by an `i` capture, so these `i` moves are quiet.
    *["WifmnD", "FimN"],
]
# pyffish gives a camel rider no moves at all, and has no other way to write one.
# On 6x6 its second leap never fits, so there it equals the camel. The second leap
# is left to the plain generator and the known answers in tests/it.
CAMEL_RIDERS = {"L0", "CC"}
ARMY = "KRPPXXXX"
GAMES = 3
PLIES = 30


def our_moves(program: str, rules: Path, fen: str) -> list[str]:
    """Return evenmatch's legal moves in UCI coordinates."""
    command = [program, "moves", fen, "--rules", str(rules), "--format", "csv"]
    result = subprocess.run(
        command, capture_output=True, encoding="utf-8", check=False, timeout=60
    )
    if result.returncode == 2 and "over before it starts" in result.stderr:
        return []
    if result.returncode != 0:
        sys.exit(f"{command} failed:\n{result.stderr}")
    return sorted(
        row["from"] + row["to"] + row["move"].partition("=")[2].lower()
        for row in csv.DictReader(result.stdout.splitlines())
    )


def define_piece(betza: str, size: int, rules: Path, variant: str) -> None:
    """Give both programs chess on a square board with one more piece, X."""
    rules.write_text(
        f'extends = "chess"\n[board]\nfiles = {size}\nranks = {size}\n'
        f'[pieces.x]\nletter = "X"\nvalue = 3\nmoves = "{betza}"\n',
        encoding="utf-8",
    )
    kings_only = "/".join([f"k{size - 1}", *[str(size)] * (size - 2), f"K{size - 1}"])
    pyffish.load_variant_config(
        f"[{variant}:chess]\n"
        f"maxFile = {size}\nmaxRank = {size}\nstartFen = {kings_only} w - - 0 1\n"
        f"promotionRegionWhite = *{size}\ndoubleStepRegionBlack = *{size - 1}\n"
        f"customPiece1 = x:{'C' if betza in CAMEL_RIDERS else betza}\n"
    )


def random_start(variant: str, size: int, dice: random.Random) -> str:
    """Scatter two armies until Black is not in check and no pawn is on an end rank."""
    while True:
        cells = list((ARMY + ARMY.lower()).ljust(size * size, "1"))
        dice.shuffle(cells)
        rows = ["".join(cells[at : at + size]) for at in range(0, len(cells), size)]
        if "p" in (rows[0] + rows[-1]).lower():
            continue
        board = re.sub("1+", lambda run: str(len(run[0])), "/".join(rows))
        if not pyffish.gives_check(variant, f"{board} b - - 0 1", []):
            return f"{board} w - - 0 1"


def first_disagreement(program: str, rules: Path, variant: str, betza: str) -> str:
    """Describe the first position whose moves differ, or return nothing."""
    size = 6 if betza in CAMEL_RIDERS else 8
    define_piece(betza, size, rules, variant)
    dice = random.Random(betza)
    for _ in range(GAMES):
        fen = random_start(variant, size, dice)
        for _ in range(PLIES):
            theirs = sorted(pyffish.legal_moves(variant, fen, []))
            ours = our_moves(program, rules, fen)
            if ours != theirs:
                only_ours = sorted(set(ours) - set(theirs))
                only_theirs = sorted(set(theirs) - set(ours))
                return f"in {fen} only we have {only_ours}, only pyffish {only_theirs}"
            if not theirs:
                break
            board, turn, *_ = pyffish.get_fen(
                variant, fen, [dice.choice(theirs)]
            ).split()
            # pyffish lets any `i` move be taken en passant, so that right is dropped.
            fen = f"{board} {turn} - - 0 1"
    return ""


def main() -> int:
    """Compare every piece, and return the exit status."""
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    agreed = 0
    with tempfile.TemporaryDirectory() as folder:
        rules = Path(folder, "rules.toml")
        for number, betza in enumerate(PIECES):
            variant = f"fairy{number}"
            disagreement = first_disagreement(sys.argv[1], rules, variant, betza)
            print(f"{betza}: {disagreement or 'agrees'}", flush=True)
            agreed += not disagreement
    print(f"{agreed} of {len(PIECES)} pieces agree")
    return int(agreed != len(PIECES))


if __name__ == "__main__":
    sys.exit(main())
