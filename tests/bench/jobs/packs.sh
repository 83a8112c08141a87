# shellcheck shell=bash
# Installations: finding an airport, telling the kind of a tile, and growth with the number of packs.
world
mesh
export XDG_CACHE_HOME=$PWD/cache

# custom_packs ROOT COUNT EXPORTS: each has one airport, and a library whose exports share a file.
custom_packs() {
    seq -f "$1/Custom Scenery/Pack %g/Earth nav data" "$2" | tr '\n' '\0' | xargs -0 mkdir -p
    awk -v custom="$1/Custom Scenery" -v count="$2" -v exports="$3" '
        function put(file, text) { print text >file; close(file) }
        BEGIN {
            ini = "I\n1000 Version\nSCENERY\n"
            for (n = 1; n <= count; n++) {
                pack = custom "/Pack " n
                ini = ini "\nSCENERY_PACK Custom Scenery/Pack " n "/"
                put(pack "/Earth nav data/apt.dat",
                    "I\n1200\n17 0 0 0 XP" n " Pad\n102 H1 10 20 0 9 9 1 0 0 0.25 0\n99")
                library = "A\n800\nLIBRARY"
                for (e = 0; e < exports; e++) library = library "\nEXPORT pack" n "/" e ".obj a.obj"
                put(pack "/library.txt", library)
                put(pack "/a.obj", "I\n800\nOBJ")
            }
            put(custom "/scenery_packs.ini", ini "\nSCENERY_PACK *GLOBAL_AIRPORTS*")
        }'
}

custom_packs XP 200 125
mkdir -p "XP/Global Scenery/Global Airports/Earth nav data"
ln world.dat "XP/Global Scenery/Global Airports/Earth nav data/apt.dat"
baseline "airports: the world as Global Airports, and 200 packs" world.dat
job "airports --id, no cache" 0.8 32 "$XPSC" airports XP --id XP200 --no-cache
job "airports --id, cached" 0.1 32 "$XPSC" airports XP --id XP200
job "airports --near, cached" - 32 "$XPSC" airports XP --near -122.3,47.4

# against TITLE COMMAND...: start a table whose unit is this command.
against() {
    measure "${@:2}"
    # shellcheck disable=SC2034,SC2154 # Both are those of run.sh.
    unit=$cpu
    printf '\n%s\n' "$1"
}

if command -v 7z >/dev/null; then
    folder="Mesh/Earth nav data/+40-130"
    mkdir -p "$folder"
    if [ -d "${XPSC_CORPUS:-}" ]; then
        cp "$XPSC_CORPUS/made/base-mesh-7z.dsf" "$folder/+47-123.dsf"
    else
        "$XPSC" convert -q mesh.dsf --compress 7z -o "$folder/+47-123.dsf"
    fi
    against "packs: telling a 7z base mesh from an overlay, in units of 7z t" 7z t "$folder/+47-123.dsf"
    row "7z t" - -
    job "packs --no-cache" 0.1 - "$XPSC" packs Mesh --no-cache
fi

custom_packs Small 400 125
custom_packs Large 4000 125
for command in packs check; do
    against "$command: growth, in units of the smaller job" "$XPSC" "$command" Small --no-cache -j 1
    row "400 packs, 50,000 exports" - -
    job "4,000 packs, 500,000 exports" 12 - "$XPSC" "$command" Large --no-cache -j 1
done
rm -rf XP Mesh Small Large cache
