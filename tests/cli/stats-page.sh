#!/bin/bash
# The HTML report in a real browser: its figures against the JSON, sorting and filtering.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
browser=${XPSC_BROWSER:-chromium}
needs "$browser"

mkdir pack
cp "$DATA/sample.dat" "pack/<img src=x>.dat"
echo damaged >"pack/<img src=y>.dsf"
{
    rows "I / 1200 / 1 0 0 0 <!-- </script><img src=z>&amp;"
    for airport in $(seq 60); do
        rows "1 0 0 0 A$airport Field $airport / 120 Line / 111 0 0"
        for node in $(seq $((airport * 37 % 61))); do
            echo "112 1.$node 2 1.$node 3"
        done
        echo "115 3 3"
    done
    echo 99
} >pack/apt.dat

expect 1 stats pack --by airport -o report.json
expect 1 stats pack --by airport -o report.html
{
    cat report.html
    echo "<script>const expected = $(cat report.json);"
    cat "$XPSC_SOURCE/tests/cli/stats-page.js"
    echo "</script>"
} >probe.html

flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --user-data-dir="$PWD/profile" --window-size="500,900")
[ "$(id -u)" != 0 ] || flags+=(--no-sandbox) # Chromium has no sandbox for root.
"$browser" "${flags[@]}" --dump-dom "file://$PWD/probe.html" >loaded.html 2>browser.log
equal "$(grep -m1 '<title>' loaded.html)" "<title>passed</title>"
