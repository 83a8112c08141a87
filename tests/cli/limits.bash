# shellcheck shell=bash
# Shared by the tests of limits.
[[ ${CFLAGS:-} != *-fsanitize* && -z ${XPSC_LAUNCHER:-} ]] ||
    skip "sanitizers and emulators need a large address space"
needs gzip md5sum truncate

# refused LIMIT ARGUMENT...
refused() {
    local limit=$1
    shift
    (
        ulimit -v $((256 * 1024)) -t 30
        expect 1 "$@" --jobs 2
    )
    cat out >>err
    has err "passes the $limit limit"
    has err "--limit $limit=N"
    absent result
}

# endless "HEAD / ROWS" REPEATED: the rows, and then one for ever.
endless() {
    rows "$1"
    yes -- "$2" || true
}
