"""Check the chess rules and `evenmatch uci` against python-chess, as a real client.

It compares legal moves and endings in seeded games, and asks the engine about
finished positions, only moves, draws that nobody claimed, and very long games.
Usage: python_chess.py PATH_OF_EVENMATCH
"""

import csv
import logging
import random
import shlex
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from chess import STARTING_FEN, Board, Move, square_rank
from chess.engine import Cp, Limit, Mate, Score, SimpleEngine

PLY_LIMIT = 400
LONG_GAME = 600
GAMES_FROM_EACH_START = 30
# Castling, promotions, pinned en passant captures, and endings that come soon.
STARTS = [
    STARTING_FEN,
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
    "4r1k1/3p1p2/8/4P3/8/8/8/4K2N b - - 0 1",
    "r3k2r/1P4P1/8/8/8/8/1p4p1/R3K2R w KQkq - 0 1",
    "7k/8/8/8/8/8/3Q4/K1R5 b - - 60 1",
]
ENDINGS = {"checkmate", "no move left", "quiet limit", "repetition", "ply limit"}
ENDINGS |= {"too little material"}


def ending(board: Board) -> str:
    """Name the end that the rules `chess` document, or return nothing."""
    ends = {
        "checkmate": board.is_checkmate(),
        "no move left": board.is_stalemate(),
        # python-chess also draws any number of bishops that share a colour.
        "too little material": board.is_insufficient_material()
        and len(board.piece_map()) <= 3,
        "quiet limit": board.halfmove_clock >= 100,
        "repetition": board.is_repetition(),
        "ply limit": len(board.move_stack) >= PLY_LIMIT,
    }
    return next((name for name, is_met in ends.items() if is_met), "")


def restless_move(board: Board, dice: random.Random, undoing: float) -> Move:
    """Choose at random, with a taste for double steps and for taking a move back."""
    moves = list(board.legal_moves)
    if len(board.move_stack) > 1 and dice.random() < undoing:
        last = board.move_stack[-2]
        if (back := Move(last.to_square, last.from_square)) in moves:
            return back
    steps = [
        move
        for move in moves
        if board.is_zeroing(move) and abs(move.to_square - move.from_square) == 16
    ]
    return dice.choice(steps if steps and dice.random() < 0.3 else moves)


def serve(log: str) -> None:
    """Be a bot that logs the legal moves that evenmatch offers, and its own choice."""
    board, dice, games = Board(), random.Random(), 0
    for line in sys.stdin:
        verb, _, rest = line.strip().partition(" ")
        if verb == "uci":
            print("option name Layouts type check default true\nuciok", flush=True)
        elif verb == "isready":
            print("readyok", flush=True)
        elif verb == "ucinewgame":
            games += 1
            board.clear_stack()
        elif verb == "history":
            fen, _, played = rest.removeprefix("fen ").partition(" moves ")
            if not board.move_stack:
                board.set_fen(fen)
                dice.seed(f"{games} {rest}")
            for text in played.split()[len(board.move_stack) :]:
                board.push_uci(coordinates(text))
        elif verb == "go":
            move = restless_move(board, dice, undoing=games % 3 * 0.3)
            with open(log, "a", encoding="utf-8") as turns:
                offered = coordinates(rest.partition("searchmoves ")[2])
                print(len(board.move_stack), move, offered, file=turns)
            print(f"bestmove {move}", flush=True)


def coordinates(text: str) -> str:
    """Turn evenmatch's move text into UCI's."""
    return text.replace("-", "").replace("=", "").lower()


def refereed(program: str, fen: str) -> tuple[dict[str, str], list[list[str]]]:
    """Let evenmatch referee games of our bot. Return its row, and the bot's log."""
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "turns")
        bot = shlex.join([sys.executable, __file__, "--serve", str(log)])
        options = f"--rules chess --bots py --games {GAMES_FROM_EACH_START} --opening 0"
        command = [program, "battle", "--layout", fen, "--engine", f"py={bot}"]
        command += [*options.split(), "--threads=1", "--store=none", "--format=csv"]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        if result.returncode != 0:
            sys.exit(f"{command} failed:\n{result.stderr}")
        turns = [line.split() for line in log.read_text("utf-8").splitlines()]
    return next(csv.DictReader(result.stdout.splitlines())), turns


def rule_faults(program: str) -> Iterator[str]:
    """Compare the legal moves at every turn, the ply of each end, and the results."""
    seen: Counter[str] = Counter()
    for fen in STARTS:
        row, turns = refereed(program, fen)
        games: list[Board] = []
        for ply, move, *offered in turns:
            if ply == "0":
                games.append(Board(fen))
            board = games[-1]
            if sorted(offered) != sorted(legal.uci() for legal in board.legal_moves):
                yield f"the moves of {board.fen()} are not {offered}"
            if ending(board):
                yield f"a game went on past {ending(board)} in {board.fen()}"
            board.push_uci(move)
        yield from (f"a game ended in {end.fen()}" for end in games if not ending(end))
        seen.update(map(ending, games))
        results = Counter(
            ("black_wins" if end.turn else "white_wins")
            if end.is_checkmate()
            else "draws"
            for end in games
        )
        for column in ("white_wins", "draws", "black_wins", "white_forfeits"):
            if int(row[column]) != results[column]:
                yield f"from {fen}, {column} is {row[column]}, not {results[column]}"
    print(f"endings compared: {dict(seen)}")
    yield from (f"no game ended by {name}" for name in ENDINGS - set(seen))


def score(engine: SimpleEngine, board: Board, limit: Limit) -> Score | None:
    """Return the engine's score for the side to move, if it gives one."""
    found = engine.analyse(board, limit).get("score")
    return None if found is None else found.relative


def score_faults(engine: SimpleEngine) -> Iterator[str]:
    """Ask about positions whose score is known, with a depth and without any limit."""
    known: dict[str, Score] = {
        "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1": Mate(1),
        "6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80": Mate(1),
        "7k/8/6K1/8/8/8/8/R7 b - - 0 1": Mate(-1),
        "R5k1/5ppp/8/8/8/8/8/4K3 b - - 1 1": Mate(0),
        "7k/5Q2/8/8/8/8/8/K7 b - - 0 1": Cp(0),
    }
    for fen, expected in known.items():
        if (found := score(engine, Board(fen), Limit(depth=4))) != expected:
            yield f"{fen} scores {found}, not {expected}"
        with engine.analysis(Board(fen)) as endless:
            time.sleep(0.2)
            while not endless.would_block():
                if endless.next() is None:
                    yield f"in {fen}, `go infinite` answered before `stop`"
                    break


def waiting_move(board: Board, dice: random.Random) -> Move:
    """Stay on the back rank, and push a pawn only to keep a draw away."""
    moves = list(board.legal_moves)
    dice.shuffle(moves)
    pushes = board.halfmove_clock >= 60
    ranks = (2, 5) if pushes else (0, 7)
    for move in moves:
        if square_rank(move.to_square) in ranks and board.is_zeroing(move) == pushes:
            board.push(move)
            is_repetition = board.is_repetition()
            board.pop()
            if not is_repetition and not board.gives_check(move):
                return move
    sys.exit(f"there is no waiting move in {board.fen()}")


def long_game_faults(engine: SimpleEngine) -> Iterator[str]:
    """Wait for a long time without a draw, and see that an extra queen still wins."""
    board = Board("r3k3/pppppppp/8/8/8/8/PPPPPPPP/R2QK3 w - - 0 1")
    dice = random.Random(1)
    for _ in range(LONG_GAME):
        board.push(waiting_move(board, dice))
        found = score(engine, board, Limit(depth=3)) if board.turn else Cp(1000)
        if found is None or found < Cp(500):
            yield f"after {len(board.move_stack)} plies, a queen more scores {found}"
    while not board.is_checkmate() and board.ply() < LONG_GAME + 200:
        board.push(engine.play(board, Limit(nodes=20_000)).move or Move.null())
    if not (board.is_checkmate() and not board.turn):
        yield f"the queen did not win after a long game: {board.fen()}"


def play_faults(engine: SimpleEngine) -> Iterator[str]:
    """Play against random moves, under each kind of limit. The client checks each move."""
    limits = [
        Limit(nodes=3000),
        Limit(depth=3),
        Limit(time=0.02),
        Limit(white_clock=1, black_clock=1, white_inc=0.01, black_inc=0.01),
    ]
    for number, limit in enumerate(limits):
        board, dice, side = Board(), random.Random(number), number % 2 == 0
        while not board.is_game_over():
            if board.turn != side:
                board.push(restless_move(board, dice, undoing=0))
            elif move := engine.play(board, limit, game=number).move:
                board.push(move)
            else:
                break
        if not board.is_checkmate() or board.turn == side:
            yield f"with {limit}, it did not beat random moves: {board.fen()}"


class Complaints(logging.Handler):
    """What the client logs about lines that it cannot read."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        """Keep one message."""
        self.messages.append(record.getMessage())


def main() -> int:
    """Run every comparison, and return the exit status."""
    if sys.argv[1:2] == ["--serve"]:
        serve(sys.argv[2])
        return 0
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    complaints = Complaints()
    logging.getLogger("chess.engine").addHandler(complaints)
    faults = list(rule_faults(sys.argv[1]))
    with SimpleEngine.popen_uci([sys.argv[1], "uci"]) as engine:
        for find in (score_faults, long_game_faults, play_faults):
            faults += find(engine)
    faults += complaints.messages
    print(*faults[:20], f"{len(faults)} disagreements with python-chess", sep="\n")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
