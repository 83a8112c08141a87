#!/bin/bash
# The manual lists every code of xpsc check with its severity, and no others.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
lib=$XPSC_SOURCE/lib

awk -F ' *[|] *' '$3 == "error" || $3 == "warning" {
    count = split($2, codes, /[`, ]+/)
    for (i = 1; i <= count; i++) if (codes[i] != "") print codes[i], $3
}' "$XPSC_SOURCE/docs/check.md" | sort >documented
sed -n 's/^RULE([A-Z_]*, "\([a-z-]*\)", \([A-Z]*\),.*/\1 \2/p' "$lib/check/rules.def" |
    tr '[:upper:]' '[:lower:]' | sort >rules
equal "$(wc -l <rules)" "$(grep -c '^RULE' "$lib/check/rules.def")"
equal "$(comm -23 rules documented)" ""

# The other codes are the readers'.
for code in $(comm -13 rules documented | cut -d ' ' -f 1); do
    grep -rqF "\"$code\"" "$lib"/{base,io,apt,dsf} || fail "nothing gives the code $code"
done
readers=("$lib"/apt/{chain,feature,header,parse,reader}.c "$lib"/dsf/{atoms,commands,pools,roads,tile}.c)
grep -hv '^#include' "${readers[@]}" | grep -oE '"[a-z]+(-[a-z0-9]+)+"' | tr -d '"' | sort -u >given
equal "$(cut -d ' ' -f 1 documented | sort | comm -13 - given)" ""
