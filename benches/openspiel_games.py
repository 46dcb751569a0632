"""Print the plies a second of OpenSpiel's random games, played wholly in its C++.

Usage: openspiel_games.py GAME SECONDS
"""

import sys
import time

import pyspiel  # type: ignore[import-not-found, import-untyped, unused-ignore]


def main() -> None:
    """Time only the games, and not the start of Python."""
    game = pyspiel.load_game(sys.argv[1])
    bots = [pyspiel.make_uniform_random_bot(player, player) for player in (0, 1)]
    plies, began = 0, time.process_time()
    while (spent := time.process_time() - began) < float(sys.argv[2]):
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, plies)
        plies += len(state.history())
    print(plies / spent)


if __name__ == "__main__":
    main()
