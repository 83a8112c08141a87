/* A comparison as a drawing: the changes first, and then the airports that they are in. */
#include <xpsc/diff.h>

#include "base/context.h"
#include "draw/scene.h"
#include "io/sink.h"
#include "io/source.h"

typedef struct drawing {
    xpi_svg_sheet sheet;
    xpsc_change_fn *changed;
    void *user;
    uint64_t left_out; /* Changes in airports for which the sheet has no room. */
    xpsc_status status;
    xpsc_error *err;
} drawing;

static xpsc_status add_side(drawing *self, xpi_svg_scene *scene, const xpsc_change_side *side,
                            xpi_svg_layer layer)
{
    if (!side)
        return XPSC_OK;
    xpsc_feature shape = {.geometry = side->geometry,
                          .paths = side->paths,
                          .path_count = side->path_count,
                          .name = side->name};
    return xpi_svg_add_feature(&self->sheet, scene, &shape, NULL, layer, self->err);
}

static xpsc_status add_change(drawing *self, const xpsc_change *change)
{
    xpsc_text id = self->sheet.has_tile ? (xpsc_text){0} : change->airport;
    xpi_svg_scene *scene = xpi_svg_find_scene(&self->sheet, id);
    if (!scene && self->sheet.scenes.count == XPI_SVG_MOST_SCENES) {
        self->left_out++;
        return XPSC_OK;
    }
    if (!scene)
        XPI_TRY(xpi_svg_add_scene(&self->sheet, id, &scene, self->err));
    scene->added += change->type == XPSC_ADDED;
    scene->removed += change->type == XPSC_REMOVED;
    scene->changed += change->type == XPSC_CHANGED;
    XPI_TRY(
        add_side(self, scene, change->before, change->after ? XPI_LAYER_WAS : XPI_LAYER_REMOVED));
    return add_side(self, scene, change->after, change->before ? XPI_LAYER_IS : XPI_LAYER_ADDED);
}

static bool on_change(void *user, const xpsc_change *change)
{
    drawing *self = user;
    self->status = add_change(self, change);
    return self->status == XPSC_OK && (!self->changed || self->changed(self->user, change));
}

static xpsc_status prepare(drawing *self, xpsc_source *source)
{
    xpsc_format format;
    if (!source)
        return XPSC_OK;
    XPI_TRY(xpi_source_keep(source, self->err));
    XPI_TRY(xpsc_source_identify(source, &format, NULL, self->err));
    self->sheet.has_tile = format == XPSC_FORMAT_DSF;
    return XPSC_OK;
}

/* The comparison has already given this file's warnings. */
static xpsc_status read_again(drawing *self, xpsc_source *source,
                              const xpsc_convert_options *options, xpi_svg_reading reading)
{
    if (!source)
        return XPSC_OK;
    XPI_TRY(xpi_source_reread(source, self->err));
    return xpi_svg_read_scenery(&self->sheet, source, options, reading, self->err);
}

static xpsc_status draw(drawing *self, xpsc_source *before, xpsc_source *after, xpsc_sink *sink,
                        const xpsc_diff_options *given, xpsc_diff_summary *summary)
{
    xpsc_diff_options options;
    XPI_TRY(xpi_sized_read(&options, sizeof options, given, self->err));
    XPI_TRY(prepare(self, before));
    XPI_TRY(prepare(self, after));
    xpsc_status status = xpsc_diff(before, after, given, on_change, self, summary, self->err);
    XPI_TRY(self->status);
    XPI_TRY(status);

    xpsc_convert_options plain = {.size = sizeof plain, .dsf = options.dsf};
    XPI_TRY(read_again(self, after, &plain, XPI_READ_AFTER));
    XPI_TRY(read_again(self, before, &plain, XPI_READ_BEFORE));
    if (self->left_out)
        XPI_TRY(xpi_warn(self->sheet.context, self->err, xpi_in_file(xpi_sink_name(sink)),
                         "not-carried", "extract the airports to compare first",
                         "left out of the SVG: changes beyond the first %d airports (%" PRIu64 ")",
                         XPI_SVG_MOST_SCENES, self->left_out));
    return xpi_svg_write_sheet(&self->sheet, sink, &plain, false, self->err);
}

xpsc_status xpsc_diff_svg(xpsc_source *before, xpsc_source *after, xpsc_sink *sink,
                          const xpsc_diff_options *options, xpsc_change_fn *changed, void *user,
                          xpsc_diff_summary *summary, xpsc_error *err)
{
    XPI_NEED(sink, err);
    xpsc_error failure = {0};
    drawing self = {.sheet = {.context = xpi_sink_context(sink),
                              .file = after ? xpsc_source_name(after) : "nothing",
                              .compared_with = before ? xpsc_source_name(before) : "nothing"},
                    .changed = changed,
                    .user = user,
                    .err = &failure};
    xpsc_status status = draw(&self, before, after, sink, options, summary);
    xpi_svg_sheet_free(&self.sheet);
    return xpi_sink_outcome(sink, status, &failure, err);
}
