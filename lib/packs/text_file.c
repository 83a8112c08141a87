/* Reading the small text files of a pack. */
#include "packs/text_file.h"

#include "base/number.h"

#define FIRST_READ 4096

static xpsc_status take_lines(xpi_lines *lines, xpi_line_fn *take, void *user, xpsc_error *err)
{
    size_t usual = lines->read_size;
    lines->read_size = FIRST_READ;
    for (;;) {
        xpi_line line;
        XPI_TRY(xpi_lines_next(lines, &line, err));
        if (lines->number == 1) {
            if (xpi_text_starts_with(line.text, "\xff\xfe") ||
                xpi_text_starts_with(line.text, "\xfe\xff"))
                return xpi_fail(err, XPSC_E_FORMAT, xpi_in_file(xpsc_source_name(lines->source)),
                                "utf-16", "save it as UTF-8", "the file is in UTF-16");
            line.text = xpi_text_skip_bom(line.text);
        }
        if (lines->offset > lines->read_size && lines->read_size < usual)
            lines->read_size *= 2;
        XPI_TRY(take(user, line, lines->number, err));
    }
}

xpsc_status xpi_each_line(xpsc_source *source, xpi_line_fn *take, void *user, xpsc_error *err)
{
    xpi_lines lines;
    xpi_lines_init(&lines, source);
    xpsc_status status = take_lines(&lines, take, user, err);
    xpi_lines_free(&lines);
    return status == XPSC_END ? XPSC_OK : status;
}

bool xpi_word_is_number(xpsc_text word, double *value)
{
    double ignored;
    return word.size && xpi_parse_double(word.data, xpi_end_of(word), value ? value : &ignored) ==
                            xpi_end_of(word);
}

bool xpi_text_header_takes(xpi_text_header *header, xpsc_text word)
{
    unsigned line = 0;
    if (word.size == 1 && word.data[0] && strchr("AIai", word.data[0]))
        line = 1;
    else if (xpi_word_is_number(word, NULL))
        line = 2;
    else if (xpi_text_equal_folded(word, xpsc_text_of(header->kind)))
        line = 4;
    header->lines |= line;
    return line != 0;
}
