/*
 * The SVG charts. Their x coordinates are percentages and they have no viewBox, so they stretch to
 * any width while their text keeps its size. Colours come from the classes in chart.css.
 */
#include "report/report.h"

#include "base/number.h"
#include <math.h>

enum {
    ROW_HEIGHT = 42,
    CHART_HEIGHT = XPSC_VERTEX_CLASSES * ROW_HEIGHT
};

const char xpi_chart_style[] =
#include "lib/report/chart.css.inc"
    ;

/* One class in a bar chart. */
typedef struct bar {
    double value, mark;
    bool marked;
    xpsc_digits text;
} bar;

static const char *class_of_value(double value)
{
    return value > 0 ? "loss" : value < 0 ? "gain" : "dim";
}

static void put_bar_text(xpsc_sink *sink, const bar *b, size_t index, const char *aside)
{
    int y = (int)index * ROW_HEIGHT + 14;
    xpi_put_format(sink, "<text y=\"%d\">%s</text><text x=\"100%%\" y=\"%d\" text-anchor=\"end\">",
                   y, xpi_classes[index].label, y);
    xpi_put_format(sink,
                   "<tspan class=\"dim\">%s</tspan> <tspan class=\"value %s\">%s</tspan></text>",
                   aside, class_of_value(b->value), b->text.text);
}

static void put_bars(xpsc_sink *sink, const char *title, const bar *bars, const xpsc_digits *asides)
{
    const double margin = 2; /* Room for a mark at either end. */
    double least = 0, most = 0;
    for (size_t i = 0; i < XPSC_VERTEX_CLASSES; i++) {
        least = fmin(least, fmin(bars[i].value, bars[i].mark));
        most = fmax(most, fmax(bars[i].value, bars[i].mark));
    }
    double scale = most > least ? (100 - 2 * margin) / (most - least) : 0;
    double zero = margin - least * scale;

    xpi_put_format(sink,
                   "<svg class=\"chart\" width=\"100%%\" height=\"%d\" role=\"img\" "
                   "aria-label=\"%s\">\n",
                   CHART_HEIGHT, title);
    for (size_t i = 0; i < XPSC_VERTEX_CLASSES; i++) {
        const bar *b = &bars[i];
        int y = (int)i * ROW_HEIGHT + 20;
        put_bar_text(sink, b, i, asides[i].text);
        xpi_put_format(
            sink, "<rect class=\"track\" y=\"%d\" width=\"100%%\" height=\"12\" rx=\"2\"/>", y);
        xpi_put_format(
            sink, "<rect class=\"%s\" x=\"%s%%\" y=\"%d\" width=\"%s%%\" height=\"12\"/>",
            class_of_value(b->value), xpi_number(zero + fmin(b->value, 0) * scale, 2).text, y,
            xpi_number(fabs(b->value) * scale, 2).text);
        xpi_put_format(sink, "<rect class=\"dim\" x=\"%s%%\" y=\"%d\" width=\"1\" height=\"16\"/>",
                       xpi_number(zero, 2).text, y - 2);
        if (b->marked)
            xpi_put_format(sink, "<circle class=\"claim\" cx=\"%s%%\" cy=\"%d\" r=\"5\"/>",
                           xpi_number(zero + b->mark * scale, 2).text, y + 6);
        xpi_put_string(sink, "\n");
    }
    xpi_put_string(sink, "</svg>");
}

void xpi_put_claims_chart(xpsc_sink *sink, const xpsc_path_costs *costs)
{
    bar bars[XPSC_VERTEX_CLASSES];
    xpsc_digits asides[XPSC_VERTEX_CLASSES];
    for (size_t i = 0; i < XPSC_VERTEX_CLASSES; i++) {
        uint64_t before = costs->classes[i].legacy_points, after = costs->classes[i].vc_points;
        bool claimed = xpi_classes[i].claim != XPI_NO_CLAIM;
        bars[i] = (bar){
            .value = before ? 100 * xpi_growth(before, after) / (double)before : 0,
            .mark = claimed ? xpi_classes[i].claim : 0,
            .marked = claimed,
            .text = before ? xpi_change(before, after) : (xpsc_digits){"none"},
        };
        snprintf(asides[i].text, sizeof asides[i].text, "%s%.8s,",
                 claimed ? "claimed " : "no claim", xpi_claimed(xpi_classes[i].claim).text);
    }
    put_bars(sink, "The change in points for each class, measured and claimed", bars, asides);
}

void xpi_put_causes_chart(xpsc_sink *sink, const xpsc_path_costs *costs)
{
    bar bars[XPSC_VERTEX_CLASSES];
    xpsc_digits asides[XPSC_VERTEX_CLASSES];
    for (size_t i = 0; i < XPSC_VERTEX_CLASSES; i++) {
        const xpsc_cost *cost = &costs->classes[i];
        bars[i] = (bar){.value = xpi_growth(cost->legacy_points, cost->vc_points),
                        .text = xpi_difference(cost->legacy_points, cost->vc_points)};
        bool overlooked = xpi_classes[i].claim == XPI_NO_CLAIM && bars[i].value > 0;
        asides[i] = overlooked ? (xpsc_digits){"overlooked,"} : (xpsc_digits){{0}};
    }
    put_bars(sink, "The points that each class adds or saves", bars, asides);
}

void xpi_put_mix_chart(xpsc_sink *sink, const xpsc_path_costs *costs)
{
    uint64_t all = xpi_cost_sum(costs->classes, XPSC_VERTEX_CLASSES).count;
    double x = 0;
    xpi_put_string(sink, "<svg class=\"chart\" width=\"100%\" height=\"28\" role=\"img\" "
                         "aria-label=\"The share of vertices in each class\">\n");
    for (size_t i = 0; i < XPSC_VERTEX_CLASSES && all; i++) {
        double width = 100 * (double)costs->classes[i].count / (double)all;
        xpi_put_format(sink,
                       "<rect class=\"class%zu\" x=\"%s%%\" width=\"%s%%\" height=\"28\">"
                       "<title>%s</title></rect>\n",
                       i, xpi_number(x, 3).text, xpi_number(width, 3).text, xpi_classes[i].label);
        x += width;
    }
    xpi_put_string(sink, "</svg>");
}

/* A path through a vertex at (80, 50), and the ends of that vertex's handles. */
static const struct drawing {
    const char *path;
    int handles[2][2]; /* (0, 0) for none. */
} drawings[XPSC_VERTEX_CLASSES] = {
    [XPSC_CLASS_LINE] = {"M12 22L80 50L148 30", {{0}}},
    [XPSC_CLASS_NON_SPLIT] = {"M12 14C16 34 42 50 80 50C118 50 144 34 148 14",
                              {{42, 50}, {118, 50}}},
    [XPSC_CLASS_SPLIT] = {"M12 44C24 14 62 12 80 50C112 22 136 30 148 52", {{62, 12}, {112, 22}}},
    [XPSC_CLASS_TRANSITION] = {"M12 50L80 50C122 50 146 36 148 10", {{122, 50}}},
    [XPSC_CLASS_PLAIN_BESIDE_CURVE] = {"M12 50L80 50C80 50 100 4 148 16", {{80, 50}}},
    [XPSC_CLASS_ONE_HANDLE] = {"M12 18C56 6 80 50 80 50C122 50 146 36 148 10",
                               {{80, 50}, {122, 50}}},
    [XPSC_CLASS_STRING_END] = {"M80 50C122 50 146 36 148 10", {{122, 50}}},
};

void xpi_put_class_drawing(xpsc_sink *sink, xpsc_vertex_class value)
{
    const struct drawing *drawing = &drawings[value];
    xpi_put_format(sink,
                   "<svg class=\"drawing\" viewBox=\"0 0 160 64\" aria-hidden=\"true\">"
                   "<path class=\"curve\" d=\"%s\"/>",
                   drawing->path);
    for (size_t i = 0; i < 2 && drawing->handles[i][0]; i++) {
        int x = drawing->handles[i][0], y = drawing->handles[i][1];
        xpi_put_format(sink,
                       "<path class=\"handle\" d=\"M80 50L%d %d\"/>"
                       "<circle class=\"control\" cx=\"%d\" cy=\"%d\" r=\"%d\"/>",
                       x, y, x, y, x == 80 ? 9 : 4);
    }
    xpi_put_format(sink, "<circle class=\"class%d\" cx=\"80\" cy=\"50\" r=\"5.5\"/></svg>",
                   (int)value);
}

static void put_panel(xpsc_sink *sink, int x, const char *heading, const xpsc_path_costs *costs,
                      void (*put_chart)(xpsc_sink *, const xpsc_path_costs *))
{
    xpi_put_format(sink,
                   "<text class=\"value\" x=\"%d\" y=\"104\">%s</text>\n"
                   "<svg x=\"%d\" y=\"118\" width=\"400\" height=\"%d\">",
                   x, heading, x, CHART_HEIGHT);
    put_chart(sink, costs);
    xpi_put_string(sink, "</svg>\n");
}

xpsc_status xpi_write_chart(const xpi_report_job *job, xpsc_error *err)
{
    const int width = 896, height = CHART_HEIGHT + 134;
    const xpsc_path_costs *costs = &job->families[job->chief].paths;
    xpi_sentence verdict = xpi_verdict(job);

    xpi_put_format(
        job->sink,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"chart\" width=\"%d\" "
        "height=\"%d\" viewBox=\"0 0 %d %d\" role=\"img\">\n<title>%s</title>\n<style>\n",
        width, height, width, height, verdict.text);
    xpi_put_string(job->sink, xpi_chart_style);
    xpi_put_format(job->sink,
                   "</style>\n<rect class=\"paper\" width=\"100%%\" height=\"100%%\" rx=\"10\"/>\n"
                   "<text class=\"headline\" x=\"28\" y=\"42\">%s</text>\n"
                   "<text class=\"dim\" x=\"28\" y=\"66\">%s. Below: %s.</text>\n",
                   verdict.text, xpi_report_subject(job).text, xpi_families[job->chief].title);
    put_panel(job->sink, 28, "Change in points: measured (bar), claimed (ring)", costs,
              xpi_put_claims_chart);
    put_panel(job->sink, 468, "Points added and saved", costs, xpi_put_causes_chart);
    xpi_put_string(job->sink, "</svg>\n");
    return xpi_sink_status(job->sink, err);
}
