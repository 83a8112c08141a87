#!/bin/bash
# The index: it spares reading, and never changes an answer.
# shellcheck source=tests/cli/packs.bash
. "$XPSC_SOURCE/tests/cli/packs.bash"
if on_windows; then skip "Wine chooses the cache folder itself"; fi
export HOME=$PWD/home
cache=$XDG_CACHE_HOME/xpsc
[ "$(uname)" != Darwin ] || cache=$HOME/Library/Caches/xpsc

airports 'XP/Global Scenery/Global Airports' AAAA BBBB
airports "$CUSTOM/Field" AAAA
tile "$CUSTOM/Field" overlay
library "$CUSTOM/Field" 'EXPORT a.obj a.obj'
file="$CUSTOM/Field/Earth nav data/apt.dat"

# A file that has only just changed is not kept, as it could change again within one tick.
settle() {
    sleep 0.05
}

same_answers() {
    local command
    for command in airports packs; do
        expect 0 $command XP --json
        equal "$(cat out err)" "$(xpsc $command XP --json --no-cache)"
    done
}

settle
expect 0 airports XP --no-cache
absent "$cache"
find XP >before
same_answers
equal "$(find XP)" "$(cat before)"
index=$(echo "$cache"/*.index)
cp "$index" good.index

# No line may be longer than 8 bytes, so only an answer from the index can be right.
expect 0 airports XP --id BBBB --limit line=8
expect 1 airports XP --id BBBB --limit line=8 --no-cache
expect 0 airports "$PWD/$CUSTOM" --id BBBB --limit line=8

# An edit that keeps the size and the time. Only that file is read again.
touch -r "$file" time
sed s/AAAA/CCCC/ "$file" >edited
cat edited >"$file"
touch -r time "$file"
settle
expect 0 airports XP --id BBBB --limit line=8
equal "$(cut -d: -f1 err)" "$file"
expect 0 airports XP --id CCCC
same_answers

tile "$CUSTOM/Field" mesh
airports "$CUSTOM/New" BBBB
same_answers
ini -New
same_answers

# Damage of each kind.
settle
same_answers
cp "$index" good.index
sed s/BBBB/DDDD/ good.index >"$index"
same_answers
head -c 100 good.index >"$index"
same_answers
: >"$index"
same_answers
rm "$index"
mkdir "$index"
same_answers
rm -r "$cache"
echo "not a folder" >"$cache"
same_answers

# Several processes at once.
rm "$cache"
for run in 1 2 3 4; do xpsc airports XP --json >$run.json & done
wait
for run in 1 2 3 4; do equal "$(cat $run.json)" "$(xpsc airports XP --json --no-cache)"; done
equal "$(find "$cache" -type f | wc -l)" 1
