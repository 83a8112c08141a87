# shellcheck shell=bash
# ask_peers ARGUMENT...: after xpsc has run with these. If it imported GeoJSON, SVG or splines,
# DSFTool or WorldEditor's reader must accept the result, where XPSC_PEER_DSFTOOL or _APTIO names it.
# A test sets peers_would_refuse while it imports a faulty original, to see that it is kept.
ask_peers() {
    local word last='' output='' imports='' file made
    [[ ${1:-} == convert && -z ${peers_would_refuse:-} ]] || return 0
    for word; do
        case $last:$word in
        --to:vc) return 0 ;;
        -o:* | --output:*) output=$word ;;
        *.geojson | *.json | *.svg) imports=yes ;;
        esac
        last=$word
    done
    [ -n "$imports" ] || return 0
    made=("$output")
    [ ! -d "$output" ] || made=("$output"/*/apt.dat "$output"/*/*/*.dsf)
    for file in "${made[@]}"; do
        if [[ -f $file && $file == *.dsf && -n ${XPSC_PEER_DSFTOOL:-} ]]; then
            "$XPSC_PEER_DSFTOOL" --dsf2text "$file" -
        elif [[ -f $file && $file == *.dat && -n ${XPSC_PEER_APTIO:-} ]]; then
            "$XPSC_PEER_APTIO" "$file"
        fi >/dev/null 2>&1 </dev/null || {
            echo "the peer does not accept $file, from xpsc $*" >&2
            return 99
        }
    done
}
