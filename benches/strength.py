"""Play `learner` against the newest Fairy-Stockfish, and against `hard`, at equal time.

Each engine gets the nodes that it searches in that time, so the games do not depend on
how busy the machine is, and neither engine is charged for reading a position.
"""

import argparse
import math
import os
import statistics
import tempfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import peers
from engine import Engine
from measure import Meter, Word
from subject import HERE, Table, markdown

# Fairy-Stockfish's name for each built-in rule set that it can play on 8x8.
BUILT_IN = {
    "chess": "chess",
    "antichess": "antichess",
    "atomic": "nocheckatomic",
    "breakthrough": "breakthrough",
    "horde": "horde",
    "kingofthehill": "kingofthehill",
    "loop": "loop",
    "threecheck": "3check",
}
# These files bear its names. No bot was tuned on them.
UNSEEN = {path.stem: str(path) for path in sorted(HERE.glob("rules/unseen/*.toml"))}
# Our bot searches whatever `go` allows.
ANY_NODES = "nodes=1000000000"
PERFT_DEPTH = 4


@dataclass(frozen=True)
class Score:
    """The share of the points, and the half-width of its 95% interval."""

    share: float
    margin: float

    def __str__(self) -> str:
        return f"{self.share:.0%} ± {100 * self.margin:.0f}"

    def elo(self) -> float:
        """Return the lead that it stands for."""
        share = min(max(self.share, 0.005), 0.995)
        return 400 * math.log10(share / (1 - share))


@dataclass(frozen=True)
class Variant:
    """One game, as both programs know it."""

    name: str
    program: Path
    peer: Path
    meter: Meter
    # The games of practice, if not the usual number.
    practice: int | None

    def learner(self) -> str:
        """Return the name of our bot."""
        return f"learner:games={self.practice}" if self.practice else "learner"

    def learn(self) -> float:
        """Let it practise, and return the seconds that this takes."""
        games = [f"--games={self.practice}"] if self.practice else []
        return self.meter.run(self.program, "learn", self.rules(), *games).seconds

    def rules(self) -> str:
        """Return our option for it."""
        return f"--rules={UNSEEN.get(self.name, self.name)}"

    def peer_name(self) -> str:
        """Return the peer's name for it."""
        return BUILT_IN.get(self.name, self.name)

    def speeds(self) -> list[float]:
        """Return the nodes in a millisecond of `learner`, `search` and the peer."""
        option = f"setoption name UCI_Variant value {self.peer_name()}\n"
        peer = Engine(self.meter, (self.peer,), option)
        ours = self.meter.run(
            self.program, "perft", self.rules(), "--depth", PERFT_DEPTH
        )
        if int(ours.output) != peer.perft("startpos", PERFT_DEPTH)[0]:
            raise SystemExit(f"the two programs play different {self.name}")
        engines = [
            Engine(self.meter, (self.program, "uci", self.rules(), f"--bot={bot}"))
            for bot in (f"{self.learner()}:{ANY_NODES}", f"search:{ANY_NODES}")
        ]
        positions = engines[1].own_game()[::2]
        measures = [partial(it.nodes_a_second, positions) for it in (*engines, peer)]
        return [speed / 1000 for speed in self.meter.medians(measures)]

    def score(self, nodes: float, rival: str, pairs: int, *more: Word) -> Score:
        """Play pairs of games from random openings, with colours swapped."""
        bot = f"{self.learner()}:nodes={nodes:.0f}"
        options = [self.rules(), f"--bots={bot},{rival}", "--format=csv", *more]
        rows = self.meter.run(self.program, "battle", *options, "--games", pairs).rows()
        if any(int(row["white_forfeits"]) + int(row["black_forfeits"]) for row in rows):
            raise SystemExit(f"a game of {self.name} was forfeited")
        wins = sum(
            int(row["white_wins" if row["white"] == bot else "black_wins"])
            for row in rows
        )
        draws = sum(int(row["draws"]) for row in rows)
        games = 2 * pairs
        share = (wins + draws / 2) / games
        # As if two more games were won and two lost, which keeps a sweep in doubt.
        mean = (wins + draws / 2 + 2) / (games + 4)
        variance = (wins + draws / 4 + 2) / (games + 4) - mean**2
        return Score(share, 1.96 * math.sqrt(variance / (games + 4)))

    def against_peer(self, nodes: float, its_nodes: float, pairs: int) -> Score:
        """Play Fairy-Stockfish."""
        rival = f"fairy:nodes={its_nodes:.0f}:Hash=1:UCI_Variant={self.peer_name()}"
        return self.score(nodes, rival, pairs, f"--engine=fairy='{self.peer}'")


def mean(scores: list[Score]) -> Score:
    """Average independent scores."""
    margin = math.hypot(*(score.margin for score in scores)) / len(scores)
    return Score(statistics.mean(score.share for score in scores), margin)


def table(variants: list[Variant], pairs: list[int]) -> Table:
    """Learn each variant, and play its three matches."""
    heading = ["variant", "learning", "our nodes a ms", "its nodes a ms"]
    rows = [[*heading, "at 1 ms", "at 10 ms", "against `hard`"]]
    results = []
    for variant in variants:
        seconds = variant.learn()
        ours, untaught, theirs = variant.speeds()
        scores = [
            variant.against_peer(ours, theirs, pairs[0]),
            variant.against_peer(10 * ours, 10 * theirs, pairs[1]),
            variant.score(1500 * ours / untaught, "hard", pairs[0]),
        ]
        results.append(scores)
        figures = [f"{seconds:.0f} s", f"{ours:,.0f}", f"{theirs:,.0f}"]
        rows.append([variant.name, *figures, *map(str, scores)])
        print(" | ".join(rows[-1]), flush=True)
    columns = [list(column) for column in zip(*results, strict=True)]
    rows.append(["mean", "", "", "", *(str(mean(column)) for column in columns)])
    lead = statistics.median(score.elo() for score in columns[-1])
    return (
        f"The scores of `learner`, which leads `hard` by a median {lead:.0f} Elo",
        rows,
    )


def main() -> None:
    """Play the variants that are asked for."""
    names = [*BUILT_IN, *UNSEEN]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", help=f"any of: {', '.join(names)}")
    parser.add_argument("--program", type=Path, help="use this build of evenmatch")
    parser.add_argument("--peer", type=Path, help="use this build of Fairy-Stockfish")
    parser.add_argument(
        "--pairs", type=int, nargs=2, default=[100, 50], help="at 1 ms, and at 10 ms"
    )
    parser.add_argument("--practice", type=int, help="the games that it learns from")
    options = parser.parse_args()
    if unknown := set(options.variants) - set(names):
        parser.error(f"no variant is called {min(unknown)}: use {', '.join(names)}")
    program = (options.program or peers.built("evenmatch")).resolve()
    peer = (options.peer or peers.newest_fairy_stockfish()).resolve()
    with tempfile.TemporaryDirectory() as folder:
        # An empty store, so that the learning is timed, and then found by `uci`.
        os.environ["XDG_CACHE_HOME"] = os.environ["HOME"] = folder
        meter = Meter(Path(folder), counts_processor=True, repeats=1)
        variants = [
            Variant(name, program, peer, meter, options.practice)
            for name in options.variants or names
        ]
        print("\n" + markdown(table(variants, options.pairs)))


if __name__ == "__main__":
    main()
