/* Grading, counting and delivering findings. */
#include "check/checker.h"

#include "dsf/properties.h"
#include "dsf/reader.h"
#include <stdarg.h>
#include <stdio.h>

#define ERROR XPSC_E_DATA
#define WARNING XPSC_OK

static const struct {
    const char *code, *remedy;
    xpsc_status status;
} rules[XPI_RULES] = {
#define RULE(name, code, severity, remedy) {code, remedy, severity},
#include "check/rules.def"
#undef RULE
};

/* What a reader carries on past with a warning, although the data is lost on X-Plane. */
static const char *const graded_up[] = {"missing-field", "bad-number",  "decimal-comma",
                                        "off-the-map",   "orphan-node", "bad-md5"};

static void deliver(xpi_checker *checker, xpsc_diagnostic *finding)
{
    if (finding->status == XPSC_OK && checker->context->strict)
        finding->status = XPSC_E_STRICT;
    if (finding->status == XPSC_OK)
        checker->summary.warnings++;
    else
        checker->summary.errors++;
    xpi_report(checker->context, finding);
}

void xpi_find(xpi_checker *checker, xpi_rule rule, xpi_place place, const char *format, ...)
{
    xpsc_diagnostic finding;
    char message[sizeof finding.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    xpi_describe(&finding, rules[rule].status, place, rules[rule].code, rules[rule].remedy, "%s",
                 message);
    deliver(checker, &finding);
}

void xpi_find_read(void *user, const xpsc_diagnostic *diagnostic)
{
    xpi_checker *checker = user;
    xpsc_diagnostic finding = *diagnostic;
    for (size_t i = 0; i < XPI_COUNT_OF(graded_up) && finding.status == XPSC_OK; i++)
        if (strcmp(finding.code, graded_up[i]) == 0)
            finding.status = XPSC_E_DATA;
    if (!finding.file[0])
        snprintf(finding.file, sizeof finding.file, "%s", checker->file);
    deliver(checker, &finding);
}

xpi_position_text xpi_position(xpsc_point position)
{
    xpi_position_text made;
    char *end = xpi_format_trimmed(made.text, position.y, 7);
    *end++ = ' ';
    *xpi_format_trimmed(end, position.x, 7) = '\0';
    return made;
}

xpi_label xpi_label_of(const xpsc_dsf_reader *reader, const xpsc_dsf_item *item)
{
    enum {
        LONGEST = 180,
        END = (LONGEST - 3) / 2
    };
    xpi_label made;
    xpsc_text name = item->name, airport = xpi_dsf_airport(reader, item);
    const char *path = name.size ? name.data : "";
    int used = name.size <= LONGEST
                   ? snprintf(made.text, sizeof made.text, "%.*s", (int)name.size, path)
                   : snprintf(made.text, sizeof made.text, "%.*s...%.*s", END, path, END,
                              path + name.size - END);
    if (item->points.count) {
        xpsc_point at = {xpi_dsf_point_value(&item->points, 0, 0),
                         xpi_dsf_point_value(&item->points, 0, 1)};
        snprintf(made.text + used, sizeof made.text - (size_t)used, " (at %.30s%s%.*s)",
                 xpi_position(at).text, airport.size ? ", in " : "", XPI_QUOTE(airport));
    }
    return made;
}
