#!/bin/bash
# WorldEditor's reader judges the writer: a strict writer refuses the rows that it rejects and no
# others, and it still reads a real airport after many edits.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs_corpus
[ -n "${XPSC_PEER_APTIO:-}" ] || skip "XPSC_PEER_APTIO is not set"

cat >renew.c <<'END'
/* Write the rows of standard input as if they were new. */
#include <xpsc/apt.h>

int main(void)
{
    xpsc_context *strict;
    xpsc_source *source;
    xpsc_sink *sink;
    xpsc_apt_reader *reader;
    xpsc_apt_writer *writer;
    const xpsc_apt_row *row;
    xpsc_error err = {0};
    if (xpsc_context_new(NULL, &strict))
        return 2;
    xpsc_context_set_strict(strict, true);
    if (xpsc_source_from_stream(NULL, "in", stdin, &source, NULL) ||
        xpsc_sink_to_memory(strict, "out", &sink, NULL) ||
        xpsc_apt_reader_new(source, NULL, &reader, NULL) ||
        xpsc_apt_writer_new(sink, NULL, &writer, NULL))
        return 2;
    while (!xpsc_apt_next(reader, &row, &err)) {
        xpsc_apt_row new = {.code = row->code, .as = row->as};
        if (row->code == XPSC_APT_OPAQUE)
            new.text = row->text;
        if (row->line > 2 && xpsc_apt_write(writer, &new, &err))
            break;
    }
    puts(err.status ? err.code : "loads");
    xpsc_apt_writer_free(writer);
    xpsc_apt_reader_free(reader);
    xpsc_sink_free(sink);
    xpsc_source_free(source);
    xpsc_context_free(strict);
    return 0;
}
END
build_program renew -I"$XPSC_SOURCE/include" renew.c

while read -r verdict text; do
    rows "I / 1200 / ${text//@/1 0 0 0 TEST Test} / 99" >case.dat
    equal "$(./renew <case.dat) $text" "$verdict $text"
    # The braces keep the shell quiet when the reader crashes.
    if { "$XPSC_PEER_APTIO" case.dat; } >/dev/null 2>&1; then peer=loads; else peer=rejects; fi
    equal "$peer $text" "$([ "$verdict" = loads ] && echo loads || echo rejects) $text"
done <<'END'
loads @ / 1300 1 2 0 gate|hangar blimps A / 1301 F cargo / 1400 1 2 0 gpu 0 / 1401 1 2 0 food|gpu
loads @ / 1201 1 2 odd 0 / 1202 0 9 sideways lane / 1206 0 1 twoway / 1203 1 2 / 1204 ils 09
loads @ / 1500 1 2 0 0 13 0 0 0 / 1501 my jetway.obj / 1000 Flow / 1101 09 up
airport-name 1 0 0 0 TEST
no-airport 1300 1 2 0 gate jets / @
comment-row @ / # remark
unknown-row @ / 57 12345 Radio
unknown-row @ / 19 1 2
orphan-node @ / 115 1 2
illegal-value @ / 1300 1 2 0 tie-down props
illegal-value @ / 1300 1 2 0 Gate props
illegal-value @ / 15 1 2 0 / 1301 G cargo
illegal-value @ / 15 1 2 0 / 1301 a cargo
illegal-value @ / 15 1 2 0 / 1301 A freight
illegal-value @ / 1400 1 2 0 bus 0
illegal-value @ / 1401 1 2 0 food|bus
illegal-value @ / 1500 1 2 0 0 20 0 0 0
missing-field @ / 1500 1 2 0 0 0 0 0 0 / 1501
extra-text @ / 1400 1 2 0 gpu 0 / 1402 my truck.obj
repeated-row @ / 15 1 2 0 / 1301 A cargo ups / 1301 B cargo
no-parent @ / 15 1 2 0 / @ / 1301 A cargo
no-parent @ / 1002 TEST 500
no-parent @ / 1110 09 118000 arrivals jets 000360 000360
no-parent @ / 1206 0 1 twoway / 1203 1 2
no-parent @ / 1206 0 1 twoway / 1204 ils 09
no-parent @ / 1402 truck.obj
no-parent @ / 1501 jetway.obj
END

edited=0
for file in "$XPSC_CORPUS"/apt/*; do
    { "$XPSC_PEER_APTIO" "$file"; } >/dev/null 2>&1 || continue
    program tests/bench/airport list "$file" >airports
    read -r _ id <airports || continue
    program tests/bench/airport edit "$file" "$id" >edited.dat
    "$XPSC_PEER_APTIO" edited.dat >/dev/null
    edited=$((edited + 1))
done
[ "$edited" -ge 40 ] || fail "only $edited files were edited"
