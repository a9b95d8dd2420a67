#!/usr/bin/env bash
# Measures `carom check` on one thread, in CPU time. Usage: benchmarks/check.sh [PATH/TO/carom [PATH/TO/older/carom]]
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
if [[ $# -eq 0 ]]; then
    cargo build --quiet --release --manifest-path "$root/Cargo.toml" -p carom-cli
fi
carom=${1:-${CARGO_TARGET_DIR:-$root/target}/release/carom}
older=${2:-}
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

# A text grid of 200 x 50 tiles: five storeys that join at alternate ends, with pillars, planks,
# spikes, 20 enemies and 50 coins. The argument walls in one more `coin`, or `nothing`.
storeys() {
    awk -v sealed="$1" '
        function random(n) { seed = (seed * 75 + 74) % 65537; return seed % n }
        function fill(x0, y0, x1, y1, what,    x, y) {
            for (y = y0; y <= y1; y++) for (x = x0; x <= x1; x++) cell[x, y] = what
        }
        BEGIN {
            fill(0, 0, 199, 49, "."); fill(0, 0, 199, 0, "#")
            for (storey = 0; storey < 5; storey++) {
                floor = 49 - 10 * storey
                fill(0, floor, 199, floor, "#")
                shaft = storey % 2 ? 196 : 1
                if (storey) { fill(shaft, floor, shaft + 2, floor, "."); fill(shaft, floor + 5, shaft + 2, floor + 5, "-") }
                for (bay = 0; bay < 10; bay++) {
                    x = 10 + 18 * bay
                    fill(x, floor - 1 - random(5), x + 1, floor - 1, "#")
                    y = floor - 3 - random(3); fill(x + 5, y, x + 8, y, "-"); cell[x + 6, y - 2] = "o"
                    if (bay % 5 % 2) cell[x + 12, floor - 1] = "E"
                    else fill(x + 11, floor - 1, x + 12 + random(4), floor - 1, "^")
                }
            }
            if (sealed == "coin") { fill(2, 1, 4, 3, "#"); cell[3, 2] = "o" }
            cell[2, 48] = "P"; cell[198, 8] = "G"
            for (y = 0; y < 50; y++) { for (x = 0; x < 200; x++) printf "%s", cell[x, y]; print "" }
        }'
}

# A sealed cellar far under those storeys, with 100 enemies and 20 crates.
cellar() {
    awk 'BEGIN {
        for (y = 0; y < 29; y++) {
            for (x = 0; x < 200; x++) {
                cell = y <= 20 || y % 2 == 0 ? "#" : x % 8 == 1 ? "E" : "."
                printf "%s", (y == 21 && x % 10 == 4 ? "C" : cell)
            }
            print ""
        }
    }'
}

field() { sed -E "s/.*\"$1\":\"?([a-z_0-9]+).*/\1/" "$folder/result"; }

# Prints the CPU seconds of one check, and leaves its JSON in the folder.
seconds() {
    local TIMEFORMAT='%U %S'
    { time RAYON_NUM_THREADS=1 "$1" check --json --budget 3600 "${@:2}" >"$folder/result" || [[ $? -eq 1 ]]; } 2>&1 |
        awk 'END { print $1 + $2 }'
}

measure() {
    local name=$1 before=0 cpu
    shift
    [[ -z $older ]] || before=$(seconds "$older" "$@")
    cpu=$(seconds "$carom" "$@")
    awk -v name="$name" -v result="$(field result)" -v states="$(field states)" -v steps="$(field simulated_steps)" \
        -v cpu="$cpu" -v before="$before" 'BEGIN {
            printf "| %s | `%s` | %d | %.2f | %d | ", name, result, states, cpu, steps / cpu
            print (before ? sprintf("%.2f |", cpu / before) : "|")
        }'
}

echo '| Level | Result | States | CPU seconds | Game steps a second | Time against the older |'
echo '|---|---|--:|--:|--:|--:|'
measure 'Built-in'
storeys coin >"$folder/level.txt"
measure '200 × 50, a coin walled in' "$folder/level.txt"
storeys nothing >"$folder/level.txt"
measure '200 × 50' "$folder/level.txt"
cellar >>"$folder/level.txt"
older='' measure '200 × 50, with 120 more bodies far away' "$folder/level.txt"
