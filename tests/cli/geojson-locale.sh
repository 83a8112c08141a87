#!/bin/bash
# The import tests again, where a locale with a decimal comma can be had.
# shellcheck source=tests/cli/common.bash
. "$(dirname "$0")/common.bash"
built_with JANSSON || skip "jansson is left out"
[ -x "$XPSC_BUILD/tests/exchange.test" ] || skip "the unit tests are not built"
[ -z "${XPSC_LAUNCHER:-}" ] || skip "the tests were built for another system"
needs localedef
localedef -i de_DE -f UTF-8 "$PWD/de_DE.UTF-8" || skip "the locale sources are not installed"

LOCPATH=$PWD CK_RUN_CASE=geojson_in CK_VERBOSITY=verbose "$XPSC_BUILD/tests/exchange.test" >out
has out :P:geojson_in:a_decimal_comma_changes_nothing
