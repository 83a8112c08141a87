# shellcheck shell=bash
# apz beside gzip and xz: its size, and the time to pack, to unpack and to take out one airport.
world
last=$(awk '$1 == 1 || $1 == 16 || $1 == 17 { id = $5 } END { print id }' world.dat)
gzip -k world.dat

# against TITLE COMMAND...: start a table whose unit is the command.
against() {
    measure "${@:2}"
    # shellcheck disable=SC2034,SC2154 # They belong to run.sh.
    unit=$cpu
    printf '\n%s\n%-44s %8s %8s %8s %9s %8s\n' "$1" job "CPU s" "x $2" "at most" "peak MiB" "at most"
    row "${*:2}" - -
}

runs=1 against "packing the world as apz" xz -6 -T1 -kf world.dat
runs=1 job "convert, 1 job" 0.5 64 "$XPSC" convert -q --jobs 1 world.dat -fo world.dat.apz
runs=1 job "convert, 4 jobs" - 64 "$XPSC" convert -q --jobs 4 world.dat -fo world.dat.apz
awk -v apz="$(wc -c <world.dat.apz)" -v xz="$(wc -c <world.dat.xz)" -v gz="$(wc -c <world.dat.gz)" '
    BEGIN { printf "  %.2f MB (at most 13.2); xz makes %.2f MB and gzip %.2f MB%s\n", apz / 1e6,
        xz / 1e6, gz / 1e6, (apz > 13.2e6 ? "  MISSED" : "") }'
for file in "${XPSC_CORPUS:-}"/apt/*.dat; do
    [ ! -f "$file" ] ||
        echo "$("$XPSC" convert -q "$file" --format apt --compress apz -o - | wc -c) $(xz <"$file" | wc -c)"
done | awk '{ apz += $1; xz += $2 } END { if (NR)
    printf "  %d files of the corpus, each alone: %d bytes, %.3f of xz (at most 0.75)%s\n", NR, apz,
        apz / xz, (apz / xz > 0.75 ? "  MISSED" : "") }'

against "unpacking the world from apz" gzip -dc world.dat.gz
job "convert" 0.5 - "$XPSC" convert -q world.dat.apz --format apt -o -
job "extract the last airport" 0.02 - "$XPSC" extract -q world.dat.apz --airport "$last" -o -
rm world.dat.{gz,xz,apz}
