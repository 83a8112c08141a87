#!/bin/bash
# The manual lists every code of xpsc check with its severity, and no others.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs jq python3

awk -F ' *[|] *' '$3 == "error" || $3 == "warning" {
    count = split($2, codes, /[`, ]+/)
    for (i = 1; i <= count; i++) if (codes[i] != "") print codes[i], $3
}' "$XPSC_SOURCE/docs/check.md" | sort >documented
table=$XPSC_SOURCE/lib/check/rules.def
sed -n 's/^RULE([A-Z_]*, "\([a-z0-9-]*\)", \([A-Z]*\),.*/\1 \2/p' "$table" | tr '[:upper:]' '[:lower:]' | sort >rules
equal "$(wc -l <rules)" "$(grep -c '^RULE' "$table")"
equal "$(comm -23 rules documented)" ""

# The other codes are the readers'.
grep -rhoE --include='*.[ch]' --exclude-dir=packs '"[a-z0-9-]+"' "$XPSC_SOURCE/lib" | tr -d '"' | sort -u >spelled
equal "$(comm -13 rules documented | cut -d ' ' -f 1 | sort | comm -23 - spelled)" ""

# Whatever is said of the samples, damaged in many ways, is in the manual with that severity.
mkdir damaged
python3 - "$DATA/+47-009.dsf" "$DATA/sample.dat" <<'END'
import random, sys
random.seed(1)
tile, rows = open(sys.argv[1], "rb").read(), open(sys.argv[2], "rb").read().split(b" ")
for number in range(600):
    at = random.randrange(len(tile))
    with open(f"damaged/{number}.dsf", "wb") as out:
        out.write(tile[:at] + bytes([random.choice([0, 1, 9, 255])]) + tile[at + 1 :])
for number in range(200):
    words = list(rows)
    for _ in range(4):
        words[random.randrange(len(words))] = random.choice([b"", b"x", b"1,5", b"0.5", b"999", b"\n", b"\n117"])
    with open(f"damaged/{number}.dat", "wb") as out:
        out.write(b" ".join(words))
END
expect 1 check --json --gateway damaged/*
jq -r '.diagnostics[] | .code + " " + .severity' out | sort -u >given
[ "$(comm -23 given rules | wc -l)" -ge 25 ]
equal "$(comm -23 given documented)" ""
