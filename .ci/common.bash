# shellcheck shell=bash disable=SC2034 # The scripts use the variables.
# Sourced by the scripts beside it. They then run at the top of the checkout.
set -euo pipefail
shopt -s inherit_errexit
cd "$(dirname "${BASH_SOURCE[0]}")/.."
root=$PWD
jobs=$(nproc)
version=$(sed -n 's/^#define XPSC_VERSION_\(MAJOR\|MINOR\|PATCH\) //p' include/xpsc/base.h | paste -sd.)

# logged FILE COMMAND...: run it, and show what it printed only if it fails.
logged() {
    "${@:2}" >"$1" 2>&1 || {
        cat "$1"
        return 1
    }
}

# conda_tools NAME ARGUMENT...: have these conda-forge packages in build-tools/NAME.
conda_tools() {
    local folder=$root/build-tools/$1
    [ "$(cat "$folder/packages" 2>/dev/null)" != "${*:2}" ] || return 0
    command -v micromamba >/dev/null || {
        echo "$0 needs micromamba, to install ${*:2} from conda-forge" >&2
        return 1
    }
    rm -rf "$folder"
    mkdir -p "$root/build-tools"
    logged "$folder.log" micromamba create --yes --prefix "$folder" --channel conda-forge "${@:2}"
    echo "${*:2}" >"$folder/packages"
}

fail() {
    echo "$*" >&2
    exit 1
}

# start_wine FOLDER: one server until the shell ends, or each command would wait for Wine to boot.
start_wine() {
    export WINEPREFIX=$1 WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' XPSC_LAUNCHER=$root/.ci/wine
    mkdir -p "$WINEPREFIX"
    wineserver --persistent
    trap 'wineserver --kill' EXIT
    logged "$WINEPREFIX.log" wineboot --init
}
