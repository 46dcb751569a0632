"""Chess with fairy pieces on boards of many sizes, for pyffish_agreement.py."""

import random
import re
from dataclasses import dataclass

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
LETTERS = "XYZ"
# The largest board that pyffish has.
MOST_FILES, MOST_RANKS = 12, 10


@dataclass(frozen=True)
class Fairy:
    """Chess with more pieces, which are lettered X, Y and Z."""

    files: int
    ranks: int
    pieces: tuple[str, ...]
    army: str = "RPPXXXX"
    walls: int = 0
    must_capture: bool = False
    # Counted from 0. The kings start there, and may castle with a rook in each corner.
    king_file: int | None = None

    @property
    def has_en_passant(self) -> bool:
        """Pyffish lets any `i` move be taken en passant, so those do without."""
        return not any("i" in betza for betza in self.pieces)

    def our_rules(self) -> str:
        """Write it as a rule file."""
        return (
            f'extends = "chess"\n[board]\nfiles = {self.files}\nranks = {self.ranks}\n'
            f'[game]\nforced_capture = "{"any" if self.must_capture else "no"}"\n'
            f"en_passant = {str(self.has_en_passant).lower()}\n"
        ) + "".join(
            f'[pieces.{letter}]\nletter = "{letter}"\nvalue = 3\nmoves = "{betza}"\n'
            for letter, betza in zip(LETTERS, self.pieces, strict=False)
        )

    def their_rules(self, name: str) -> str:
        """Write it as a variant of Fairy-Stockfish."""
        kings_only = self.board({(0, 0): "K", (0, self.ranks - 1): "k"})
        keys: dict[str, object] = {
            "maxFile": self.files,
            "maxRank": self.ranks,
            "startFen": f"{kings_only} w - - 0 1",
            "promotionRegionWhite": f"*{self.ranks}",
            "doubleStepRegionBlack": f"*{self.ranks - 1}",
            "mustCapture": str(self.must_capture).lower(),
        }
        if not self.has_en_passant:
            keys["enPassantRegion"] = "-"
        if self.king_file is not None:
            # These count from 1.
            keys["castlingQueensideFile"] = self.king_file - 1
            keys["castlingKingsideFile"] = self.king_file + 3
            keys["castlingRookKingsideFile"] = self.files
        for index, betza in enumerate(self.pieces):
            moves = "C" if betza in CAMEL_RIDERS else betza
            keys[f"customPiece{index + 1}"] = f"{LETTERS[index].lower()}:{moves}"
        lines = "".join(f"{key} = {value}\n" for key, value in keys.items())
        return f"[{name}:chess]\n{lines}"

    def board(self, cells: dict[tuple[int, int], str]) -> str:
        """Write what stands on each file and rank as the first field of a FEN."""
        rows = [
            "".join(cells.get((file, rank), ".") for file in range(self.files))
            for rank in reversed(range(self.ranks))
        ]
        return re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(rows))

    def scattered(self, dice: random.Random) -> str:
        """Place two armies and the walls, with no pawn on an end rank."""
        cells: dict[tuple[int, int], str] = {}
        loose = self.army + self.army.lower() + "*" * self.walls
        if self.king_file is None:
            loose += "Kk"
        else:
            for file, letter in (0, "R"), (self.king_file, "K"), (self.files - 1, "R"):
                cells |= {(file, 0): letter, (file, self.ranks - 1): letter.lower()}
        for letter in loose:
            margin = int(letter in "Pp")
            ranks = range(margin, self.ranks - margin)
            squares = [(file, rank) for file in range(self.files) for rank in ranks]
            cells[dice.choice([one for one in squares if one not in cells])] = letter
        return self.board(cells)

    def random_start(self, name: str, dice: random.Random) -> str:
        """Scatter the pieces until Black is not in check."""
        while True:
            board = self.scattered(dice)
            if not pyffish.gives_check(name, f"{board} b - - 0 1", []):
                return f"{board} w {'-' if self.king_file is None else 'KQkq'} - 0 1"


def one_piece(betza: str) -> Fairy:
    """Add a piece to chess."""
    size = 6 if betza in CAMEL_RIDERS else 8
    return Fairy(size, size, (betza,))


def random_variant(number: int) -> Fairy:
    """Make up a variant that is wider or higher than a chess board."""
    dice = random.Random(number)
    sizes = [
        (files, ranks)
        for files in range(5, MOST_FILES + 1)
        for ranks in range(5, MOST_RANKS + 1)
        if max(files, ranks) > 8
    ]
    files, ranks = dice.choice(sizes) if number else (MOST_FILES, MOST_RANKS)
    may_castle = files >= 7 and dice.random() < 0.5
    pieces = dice.sample([one for one in PIECES if one not in CAMEL_RIDERS], 3)
    # In pyffish a cannon or a grasshopper hops over a wall, and ours never do.
    hops = any(modifier in betza for betza in pieces for modifier in "pg")
    return Fairy(
        files,
        ranks,
        tuple(pieces),
        army="XYZ" + "".join(dice.choices("PPPPNBRQXYZ", k=files * ranks // 12)),
        walls=0 if hops else dice.choice([0, 2, 6]),
        must_capture=dice.random() < 0.2,
        king_file=dice.randint(3, files - 4) if may_castle else None,
    )
