#!/bin/sh
# manual.sh XPSC FOLDER: write a manual page for the command, and one for each subcommand.
set -eu
xpsc=$1 folder=$2
version=$("$xpsc" --version)

page() {
    awk -v name="$1" -v summary="$2" -v version="${version#xpsc }" -f "$(dirname "$0")/manual.awk" \
        >"$folder/$1.1"
}

mkdir -p "$folder"
"$xpsc" --help | page xpsc "read, migrate, check and measure X-Plane scenery"
"$xpsc" --help | sed -n '/^Commands:/,/^$/s/^  //p' | while read -r command summary; do
    "$xpsc" "$command" --help | page "xpsc-$command" "$summary"
done
