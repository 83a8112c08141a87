# shellcheck shell=bash
# Sourced by the scripts beside it. They then run at the top of the checkout.
set -euo pipefail
shopt -s inherit_errexit
cd "$(dirname "${BASH_SOURCE[0]}")/.."
root=$PWD
# shellcheck disable=SC2034 # The scripts use it.
jobs=$(nproc)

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
