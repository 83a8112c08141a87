/* How the reports spell numbers, name the classes, and state their verdict. */
#include "report/report.h"

#include "base/text.h"
#include <math.h>
#include <stdarg.h>

const xpi_class_words xpi_classes[XPSC_VERTEX_CLASSES] = {
    [XPSC_CLASS_LINE] = {"line", "Both sides are straight.", -50},
    [XPSC_CLASS_NON_SPLIT] = {"non-split", "Two handles mirror each other.", 50},
    [XPSC_CLASS_SPLIT] = {"split", "Two handles point their own ways.", -40},
    [XPSC_CLASS_TRANSITION] = {"transition", "One handle; the other side is straight.", -33},
    [XPSC_CLASS_PLAIN_BESIDE_CURVE] = {"plain beside curve",
                                       "No handle, but a neighbour bends a side. V/C must still "
                                       "store a control, on the vertex itself.",
                                       XPI_NO_CLAIM},
    [XPSC_CLASS_ONE_HANDLE] = {"one handle", "One handle, and both sides are curved.",
                               XPI_NO_CLAIM},
    [XPSC_CLASS_STRING_END] = {"string end", "The end of an open line, with a handle.",
                               XPI_NO_CLAIM},
};

const xpi_class_words xpi_segments[XPSC_SEGMENT_KINDS] = {
    [XPSC_SEGMENT_LINE] = {"line", NULL, -50},
    [XPSC_SEGMENT_NON_SPLIT] = {"non-split", NULL, 50},
    [XPSC_SEGMENT_SPLIT] = {"split", NULL, -40},
};

const xpi_family_words xpi_families[XPI_FAMILIES] = {
    [XPI_FAMILY_APT] = {"Airports (apt.dat)",
                        "Points as legacy rows, and as the shortest V/C stream.", "legacy", "V/C"},
    [XPI_FAMILY_ROADS] = {"DSF roads: a what-if",
                          "Points if roads had one control per vertex, which they do not, and in "
                          "V/C. This is the comparison that the proposal makes.",
                          "what-if", "V/C"},
    [XPI_FAMILY_POLYGONS] = {"DSF polygons: a what-if",
                             "Points that curved polygons store, and would in V/C. Migration never "
                             "changes polygons.",
                             "stored", "what-if"},
};

/* `number` with the sign of `tone` before it, and `unit` after. */
static xpsc_digits with_sign(int tone, xpsc_digits number, const char *unit)
{
    xpsc_digits words;
    snprintf(words.text, sizeof words.text, "%s%.40s%.1s",
             tone > 0   ? "+"
             : tone < 0 ? "-"
                        : "",
             number.text, unit);
    return words;
}

static uint64_t distance(uint64_t before, uint64_t after)
{
    return after > before ? after - before : before - after;
}

xpsc_digits xpi_difference(uint64_t before, uint64_t after)
{
    return with_sign(xpi_tone(before, after), xpsc_digits_grouped(distance(before, after)), "");
}

/* With enough decimals that a small change does not look like none. */
static xpsc_digits percentage(int tone, double fraction)
{
    double percent = 100 * fabs(fraction);
    unsigned decimals = percent == 0 ? 0 : 1;
    while (decimals && decimals < 6 && percent * pow(10, decimals) < 0.5)
        decimals++;
    return with_sign(tone, xpsc_digits_fixed(percent, decimals), "%");
}

xpsc_digits xpi_change(uint64_t before, uint64_t after)
{
    if (before == 0)
        return (xpsc_digits){{0}};
    return percentage(xpi_tone(before, after), xpi_growth(before, after) / (double)before);
}

xpsc_digits xpi_proportion(uint64_t part, uint64_t whole)
{
    return percentage(0, whole ? (double)part / (double)whole : 0);
}

xpsc_digits xpi_claimed(int percent)
{
    xpsc_digits words = {{0}};
    if (percent != XPI_NO_CLAIM)
        snprintf(words.text, sizeof words.text, "%s%d%%", percent > 0 ? "+" : "", percent);
    return words;
}

xpsc_cost xpi_cost_sum(const xpsc_cost *costs, size_t count)
{
    xpsc_cost sum = {0};
    for (size_t i = 0; i < count; i++) {
        sum.count += costs[i].count;
        sum.legacy_points += costs[i].legacy_points;
        sum.vc_points += costs[i].vc_points;
    }
    return sum;
}

void xpi_say(xpi_sentence *sentence, const char *format, ...)
{
    size_t used = strlen(sentence->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence->text + used, sizeof sentence->text - used, format, arguments);
    va_end(arguments);
}

static void say_change(xpi_sentence *sentence, uint64_t before, uint64_t after, const char *unit)
{
    if (before == after)
        xpi_say(sentence, "as many %s", unit);
    else
        xpi_say(sentence, "%s %s %s", xpi_proportion(distance(before, after), before).text,
                after > before ? "more" : "fewer", unit);
}

/* Whether the points go one way and the bytes the other. */
static bool disagree(const xpsc_form *legacy, const xpsc_form *vc)
{
    return xpi_tone(legacy->points, vc->points) * xpi_tone(legacy->bytes, vc->bytes) < 0;
}

xpi_sentence xpi_verdict(const xpi_report_job *job)
{
    static const char *const effects[] = {"makes this scenery smaller",
                                          "leaves this scenery the same size",
                                          "makes this scenery larger"};
    const xpsc_form *legacy = &job->stats->total.whole.forms[XPI_LEGACY];
    const xpsc_form *vc = &job->stats->total.whole.forms[XPI_VC];
    xpi_sentence verdict = {{0}};
    if (xpsc_stats_count(job->stats, XPSC_BY_FILE) == 0)
        return (xpi_sentence){"No scenery was measured."};
    if (legacy->points == vc->points && legacy->bytes == vc->bytes)
        return (xpi_sentence){"V/C makes no difference to the size of this scenery."};

    xpi_say(&verdict, "V/C %s: ", effects[xpi_tone(legacy->bytes, vc->bytes) + 1]);
    say_change(&verdict, legacy->points, vc->points, "points");
    xpi_say(&verdict, disagree(legacy, vc) ? ", but " : " and ");
    say_change(&verdict, legacy->bytes, vc->bytes, "bytes");
    xpi_say(&verdict, ".");
    return verdict;
}

/* The class that does most to move the points in the direction of `tone`. */
static void say_class(xpi_sentence *reason, const xpsc_cost *classes, int tone)
{
    size_t most = 0;
    for (size_t i = 1; i < XPSC_VERTEX_CLASSES; i++)
        if (tone * xpi_growth(classes[i].legacy_points, classes[i].vc_points) >
            tone * xpi_growth(classes[most].legacy_points, classes[most].vc_points))
            most = i;
    const xpsc_cost *cost = &classes[most];
    if (xpi_tone(cost->legacy_points, cost->vc_points) != tone)
        return;
    uint64_t points = distance(cost->legacy_points, cost->vc_points);
    xpi_say(reason, "The largest %s is the \"%s\" vertex%s: its %s case%s %s%s %s point%s.",
            tone > 0 ? "cause" : "saving", xpi_classes[most].label,
            xpi_classes[most].claim == XPI_NO_CLAIM ? ", a class that the proposal overlooks" : "",
            xpsc_digits_grouped(cost->count).text, xpi_plural(cost->count),
            tone > 0 ? "add" : "save", cost->count == 1 ? "s" : "",
            xpsc_digits_grouped(points).text, xpi_plural(points));
}

xpi_sentence xpi_reason(const xpi_report_job *job)
{
    const xpsc_figures *apt = &job->families[XPI_FAMILY_APT];
    const xpsc_figures *roads = &job->families[XPI_FAMILY_ROADS];
    double in_airports = xpi_growth(apt->forms[XPI_LEGACY].points, apt->forms[XPI_VC].points);
    double in_roads = xpi_growth(roads->roads.shipping_points, roads->roads.vc_points);
    const xpsc_form *forms = job->stats->total.whole.forms;
    xpi_sentence reason = {{0}};
    if (forms[XPI_VC].bytes != forms[XPI_LEGACY].bytes)
        xpi_say(&reason, "X-Plane does not load V/C files. ");
    if (disagree(&forms[XPI_LEGACY], &forms[XPI_VC]))
        xpi_say(
            &reason, "%s",
            in_airports + in_roads < 0
                ? "Fewer points take more room because each control needs a row of its own."
                : "More points can take less room: migration also changes how they are stored.");
    else if (in_roads > fabs(in_airports))
        xpi_say(&reason,
                "The largest cause is roads: V/C has no quadratics, so %s of them take%s a second "
                "control.",
                xpsc_digits_grouped(roads->roads.quadratics).text,
                roads->roads.quadratics == 1 ? "s" : "");
    else if (in_airports != 0)
        say_class(&reason, apt->paths.classes, in_airports > 0 ? 1 : -1);
    reason.text[xpi_text_trim(xpsc_text_of(reason.text)).size] = '\0';
    return reason;
}

static void say_count(xpi_sentence *sentence, uint64_t count, const char *one, const char *many)
{
    if (count)
        xpi_say(sentence, "%s%s %s", sentence->text[0] ? ", " : "", xpsc_digits_grouped(count).text,
                count == 1 ? one : many);
}

xpi_sentence xpi_report_subject(const xpi_report_job *job)
{
    const xpsc_figures *whole = &job->stats->total.whole;
    xpi_sentence subject = {{0}};
    say_count(&subject, whole->apt_files, "apt.dat file", "apt.dat files");
    say_count(&subject, whole->dsf_files, "tile", "tiles");
    say_count(&subject, whole->airports, "airport", "airports");
    say_count(&subject, whole->paths.chains, "chain", "chains");
    say_count(&subject, whole->vertices, "vertex", "vertices");
    return subject;
}
