#!/bin/sh
# Plays short matches against Stockfish over UCI, with evenmatch as the host and as an engine.
# Usage: stockfish_match.sh PATH_OF_EVENMATCH
set -eu

program=${1:?give the path of evenmatch}
stockfish=$(PATH="$PATH:/usr/games" command -v stockfish) || {
    echo "stockfish is not installed: on Debian, run apt-get install stockfish" >&2
    exit 2
}

# Plays 20 games. Nobody may forfeit, and the first bot must win at least $3 of them.
match() {
    "$program" battle --rules chess --games 10 --store none --format csv --bots "$1,$2" \
        --engine "stockfish='$stockfish'" --engine "ours='$program' uci" |
        awk -F, -v first="$1" -v second="$2" -v least="$3" '
            NR == 1 { for (i = 1; i <= NF; i++) column[$i] = i; next }
            {
                games += $column["games"]
                draws += $column["draws"]
                wins += $column[$column["white"] == first ? "white_wins" : "black_wins"]
                forfeits += $column["white_forfeits"] + $column["black_forfeits"]
            }
            END {
                printf "%s against %s: %d wins, %d draws, %d losses, %d forfeits\n",
                    first, second, wins, draws, games - wins - draws, forfeits
                exit !(games == 20 && forfeits == 0 && wins >= least)
            }'
}

match stockfish:nodes=5000:Hash=1 hard 15
match expert stockfish:depth=1:Hash=1 12
match ours:nodes=30000 stockfish:depth=1:Hash=1 12
