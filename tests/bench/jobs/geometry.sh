# shellcheck shell=bash
# Flattening and measuring a world-sized apt.dat, and following a long track round a large airport.
world
baseline "geometry of the world's apt.dat" world.dat
job "flatten every curve to 1 cm" - - "$BENCH/flatten" world.dat 0.01
"$BENCH/flatten" world.dat 0.01 verify
job "measure" 10 32 "$XPSC" measure world.dat
job "measure --json" 10 32 "$XPSC" measure world.dat --json
job "measure --totals" 10 32 "$XPSC" measure world.dat --totals

# The airport with the most nodes, and a million samples at one speed through every 50th of them.
scenery=world.dat
[ ! -d "${XPSC_CORPUS:-}" ] || scenery=$XPSC_CORPUS/apt/multi-xdispatch.dat
airport=$(awk '$1 == 1 { id = $5 } $1 >= 111 && $1 <= 116 && ++nodes[id] > most { most = nodes[best = id] }
    END { print best }' "$scenery")
awk -v airport="$airport" -v samples=1000000 'BEGIN { n = 0 }
    $1 == 1 { here = $5 == airport }
    here && $1 >= 111 && $1 <= 116 && seen++ % 50 == 0 {
        y[n] = $2; x[n] = $3
        along[n] = n ? along[n - 1] + sqrt((x[n] - x[n - 1]) ^ 2 + (y[n] - y[n - 1]) ^ 2) : 0
        n++
    }
    END {
        print "time,latitude,longitude"
        for (i = j = 0; i < samples; i++) {
            at = along[n - 1] * i / samples
            while (along[j + 1] <= at) j++
            t = (at - along[j]) / (along[j + 1] - along[j])
            printf "%.2f,%.8f,%.8f\n", i / 20, y[j] + t * (y[j + 1] - y[j]), x[j] + t * (x[j + 1] - x[j])
        }
    }' "$scenery" >track.csv
job "zones: a million samples at $airport" 10 - "$XPSC" zones "$scenery" --airport "$airport" --track track.csv
job "  with corridors, as JSON" 10 - "$XPSC" zones "$scenery" --airport "$airport" --track track.csv --width 5 --json
