# shellcheck shell=bash
# Refitting a world-sized apt.dat, and checking the result by sampling it without the library.
world
baseline "Refitting the world" world.dat
runs=1 job "optimize" - - "$XPSC" optimize --force world.dat -o lossless.dat
runs=1 job "optimize --tolerance 0.05" - - "$XPSC" optimize --force --tolerance 0.05 world.dat \
    -o refitted.dat
"$BENCH/deviation" world.dat refitted.dat 0.05 | sed 's/^/  /'
echo "  bytes without a tolerance: $(wc -c <lossless.dat)"
rm lossless.dat refitted.dat
