"""Time an engine over UCI. Starting up does not count."""

import re
from dataclasses import dataclass
from functools import partial

from measure import Meter, Run, Word

SEARCHED_NODES = 20_000


@dataclass(frozen=True)
class Engine:
    """A program that speaks UCI."""

    meter: Meter
    command: tuple[Word, ...]
    # What it is told before any position.
    options: str = ""

    def ask(self, first: str, *others: str) -> Run:
        """Start it, and put each question."""
        return self.meter.run(*self.command, questions=[self.options + first, *others])

    def perft(self, position: str, depth: int) -> tuple[int, float]:
        """Return the leaves and the seconds of Fairy-Stockfish's `go perft`."""
        idle = self.ask(f"position {position}\nquit")
        run = self.ask(f"position {position}\ngo perft {depth}\nquit")
        return int(run.output.split()[-1]), run.seconds - idle.seconds

    def own_game(self) -> list[str]:
        """Return every other position of a game that it plays with itself."""
        moves: list[str] = []
        for _ in range(100):
            go = f"go depth 6 nodes {SEARCHED_NODES}"
            run = self.ask(f"position startpos moves {' '.join(moves)}\n{go}")
            move = re.findall(r"^bestmove ([a-lA-Z][\w@]+)", run.output, re.MULTILINE)
            if not move:
                break
            moves += move
        plies = range(0, len(moves), 2)
        return [f"startpos moves {' '.join(moves[:ply])}" for ply in plies]

    def nodes_a_second(self, positions: list[str]) -> float:
        """Search each position."""
        go = f"go nodes {SEARCHED_NODES}"
        idle = self.ask("position startpos\ngo depth 1")
        run = self.ask(*(f"position {position}\n{go}" for position in positions))
        return run.nodes() / (run.seconds - idle.seconds)


def node_speeds_of(ours: Engine, peer: Engine) -> list[float]:
    """Search the positions of one of the peer's games with both engines."""
    positions = peer.own_game()
    return ours.meter.medians(
        [partial(engine.nodes_a_second, positions) for engine in (ours, peer)]
    )
