#!/bin/bash
# The manual's recipes for git, run as they are printed.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs git
[ -z "${XPSC_LAUNCHER:-}" ] || skip "git cannot start an emulated command"
export PATH=${XPSC%/*}:$PATH HOME=$PWD GIT_CONFIG_NOSYSTEM=1
unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE
manual=$XPSC_SOURCE/docs/diff.md

git init -q .
git config user.name test
git config user.email test@example.org
grep ' diff=xpsc$' "$manual" >.gitattributes
cp "$DATA/+47-009.dsf" ./-47-009.dsf
chmod u+w ./-47-009.dsf
git add .
git commit -qm first
sed 's|objects/beacon.obj|objects/mast.obj|' "$DATA/+47-009.txt" | xpsc --text2dsf - new
mv new ./-47-009.dsf

grep '^git config diff.xpsc.textconv' "$manual" | sh
git diff >out
has out "+OBJECT_DEF objects/mast.obj"

grep '^git config diff.xpsc.command' "$manual" | sh
git diff >out
has out "diff --xpsc a/-47-009.dsf b/-47-009.dsf"
has out 'definition "objects/beacon.obj" -> "objects/mast.obj"'
has out "0 added, 0 removed, 1 changed"
git show --ext-diff >out
has out 'added object "objects/beacon.obj"'
git mv ./-47-009.dsf renamed.dsf
git diff -M HEAD >out
has out "b/renamed.dsf"
