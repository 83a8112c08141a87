#!/bin/bash
# Help, version and bad usage.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"

expect 0 --version
grep -Eq '^xpsc [0-9]+\.[0-9]+\.[0-9]+' out
expect 0 --help
has out "Commands:"
expect 2
has err "usage: xpsc"
expect 2 frobnicate
has err "'frobnicate' is not a command"
