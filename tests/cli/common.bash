# shellcheck shell=bash
# Sourced by every test of the command. A test runs in an empty folder of its own, and stops at the
# first line that fails.
set -Eeuo pipefail
trap 'echo "$0:$LINENO: failed: $BASH_COMMAND" >&2' ERR

: "${XPSC:?run the tests with make check}" "${XPSC_SOURCE:?}"
export DATA=$XPSC_SOURCE/data LC_ALL=C
# shellcheck source=tests/cli/convert-peers.bash
. "$XPSC_SOURCE/tests/cli/convert-peers.bash"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export XDG_CACHE_HOME=$scratch/.cache

# XPSC_LAUNCHER names an emulator, for a command that was built for another system.
xpsc() {
    ${XPSC_LAUNCHER:-} "$XPSC" "$@" || return
    ask_peers "$@"
}

on_windows() {
    [[ $XPSC == *.exe ]]
}

# program PATH ARGUMENT...: run another program of the build. Its lines end in LF on any system.
program() {
    if on_windows; then
        ${XPSC_LAUNCHER:-} "$XPSC_BUILD/$1.exe" "${@:2}" | tr -d '\r'
    else
        ${XPSC_LAUNCHER:-} "$XPSC_BUILD/$1" "${@:2}"
    fi
}

# build_program NAME ARGUMENT...: compile a C program, and link it with the library of this build.
build_program() {
    [ -z "${XPSC_LAUNCHER:-}" ] || skip "this is a cross build"
    # shellcheck disable=SC2086 # One argument for each flag.
    "$XPSC_BUILD/libtool" --silent --tag=CC --mode=link $CC $CFLAGS $LDFLAGS -std=c11 -O0 "${@:2}" \
        -no-install "$XPSC_BUILD/lib/libxpsc.la" -lm -o "$1"
}

fail() {
    echo "$0:${BASH_LINENO[-2]}: $*" >&2
    exit 1
}

skip() {
    echo "skipped: $*"
    exit 77
}

# needs PROGRAM...: skip the test unless they are installed.
needs() {
    local program
    for program; do
        command -v "$program" >/dev/null || skip "$program is not installed"
    done
}

# built_with NAME: whether the optional library (LIBARCHIVE, JANSSON, ...) is in this build.
built_with() {
    grep -q "^#define HAVE_$1 " "$XPSC_BUILD/config.h"
}

needs_corpus() {
    [ -d "${XPSC_CORPUS:-}" ] || skip "XPSC_CORPUS is not set"
}

# expect STATUS ARGUMENT...: run xpsc, leaving what it printed in the files "out" and "err".
expect() {
    local expected=$1 status=0
    shift
    xpsc "$@" >out 2>err || status=$?
    [ "$status" = "$expected" ] || fail "xpsc $* gave $status, not $expected: $(cat err)"
}

# has FILE TEXT, lacks FILE TEXT
has() {
    grep -qF -- "$2" "$1" || fail "$1 lacks '$2': $(head -c 2000 "$1")"
}

lacks() {
    if grep -qF -- "$2" "$1"; then fail "$1 has '$2': $(head -c 2000 "$1")"; fi
}

# equal ACTUAL EXPECTED
equal() {
    [ "$1" = "$2" ] || fail "got '$1', not '$2'"
}

absent() {
    [ ! -e "$1" ] || fail "$1 exists"
}

# rows "a / b / c": print one line for each part.
rows() {
    printf '%s\n' "${1// \/ /$'\n'}"
}
