#!/bin/bash
# What xpsc check says of published scenery: errors only where a file is broken.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs_corpus
needs jq

expect 1 check --json "$XPSC_CORPUS"/{apt,dsf}
equal "$(jq -r '.diagnostics[] | select(.severity == "error") | (.path | sub(".*/"; "")) + " " + .code' out)" \
    "KASE-if.dat no-airport
multi-ayz-nightbeacons.dat duplicate-airport
+26-097-starbase-damaged.dsf bad-md5
+26-097-starbase-damaged.dsf bad-atom-length
+26-098-starbase-damaged.dsf bad-md5
+26-098-starbase-damaged.dsf bad-atom-length"

# The corpus's own list of oddities, made by another program, is found on the same lines.
jq -r '.diagnostics[] | "\(.path | sub(".*/"; "")):\(.line):\(.code)"' out >found
awk -F '\t' 'BEGIN {
        code["dup-plain-node"] = "repeated-vertex"; code["1-node-chain"] = "too-few-vertices"
        code["ring-last-equals-first"] = "repeated-vertex"; code["after-99"] = "after-end"
        code["merge-marker"] = "unknown-row"; code["no-IA"] = "bad-header"
    }
    $2 in code { sub(".*/", "", $1); print $1 ":" $3 ":" code[$2] }' "$XPSC_CORPUS/ODDITIES.tsv" >listed
[ "$(wc -l <listed)" -gt 10 ]
equal "$(grep -vxFf found listed || true)" ""

# The world has no errors, and the same warnings in either encoding.
tally() {
    xpsc check --json --gateway - | jq -r '.diagnostics[].code' | grep -v gateway-encoding | sort | uniq -c
}
tally <"$XPSC_CORPUS/world/apt.dat.gz" >legacy
xpsc migrate --quiet --to vc "$XPSC_CORPUS/world/apt.dat.gz" -o - | tally >migrated
cmp legacy migrated
has legacy " 625 curved-boundary"
