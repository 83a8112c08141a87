/* Build an airport from nothing: 02-build-airport OUTPUT */
#include <xpsc/xpsc.h>

/* An apron with one rounded corner. Tag 1 gives its sides an edge line and blue lights. */
static xpsc_status write_apron(xpsc_apt_writer *writer, xpsc_error *err)
{
    static const int32_t edge[] = {3, 102};
    const xpsc_apt_styles styles[] = {{NULL, 0}, {edge, 2}};
    xpsc_apt_feature apron = {
        .size = sizeof apron,
        .header = {.code = XPSC_APT_PAVEMENT,
                   .as.pavement = {.surface = 2, .roughness = 0.25, .name = xpsc_text_of("Apron")}},
        .styles = styles,
        .style_count = 2,
    };
    xpsc_path_builder *pen;
    xpsc_status status = xpsc_path_builder_new(NULL, &pen, err);
    if (status != XPSC_OK)
        return status;

    xpsc_path_move_to(pen, (xpsc_point){-8.501, 47.5001}); /* Longitude, latitude. */
    xpsc_path_line_to(pen, (xpsc_point){-8.499, 47.5001});
    xpsc_path_set_tag(pen, 1);
    xpsc_path_line_to(pen, (xpsc_point){-8.499, 47.5006});
    xpsc_path_curve_to(pen, (xpsc_point){-8.499, 47.5008}, (xpsc_point){-8.4993, 47.501},
                       (xpsc_point){-8.4996, 47.501});
    xpsc_path_line_to(pen, (xpsc_point){-8.501, 47.501});
    xpsc_path_close(pen);

    status = xpsc_path_builder_paths(pen, &apron.paths, &apron.path_count, err);
    if (status == XPSC_OK)
        status = xpsc_apt_write_feature(writer, &apron, err);
    xpsc_path_builder_free(pen);
    return status;
}

int main(int argc, char **argv)
{
    const xpsc_apt_row rows[] = {
        {.code = XPSC_APT_AIRPORT,
         .as.airport = {.elevation_ft = 85,
                        .id = xpsc_text_of("XNEW"),
                        .name = xpsc_text_of("New Field")}},
        {.code = XPSC_APT_RUNWAY,
         .as.runway = {.width = 30,
                       .surface = 1,
                       .roughness = 0.25,
                       .ends = {{.id = xpsc_text_of("09"), .at = xpsc_apt_at(47.5, -8.506)},
                                {.id = xpsc_text_of("27"), .at = xpsc_apt_at(47.5, -8.494)}}}},
        {.code = XPSC_APT_FREQUENCY + XPSC_APT_TOWER,
         .as.frequency = {119305, xpsc_text_of("Tower")}},
    };
    xpsc_apt_write_options options = {.size = sizeof options, .version = 1130};
    xpsc_apt_writer *writer = NULL;
    xpsc_sink *sink;
    xpsc_error err;

    xpsc_status status =
        xpsc_sink_create(NULL, argc > 1 ? argv[1] : "apt.dat", XPSC_EXISTING_REFUSE, &sink, &err);
    if (status == XPSC_OK)
        status = xpsc_apt_writer_new(sink, &options, &writer, &err);
    for (size_t i = 0; status == XPSC_OK && i < sizeof rows / sizeof *rows; i++)
        status = xpsc_apt_write(writer, &rows[i], &err);
    if (status == XPSC_OK)
        status = write_apron(writer, &err);
    if (status == XPSC_OK)
        status = xpsc_apt_writer_finish(writer, &err);
    if (status == XPSC_OK)
        status = xpsc_sink_commit(sink, &err); /* Only now does the file appear. */

    if (status != XPSC_OK)
        fprintf(stderr, "%s: %s; %s\n", err.file, err.message, err.remedy);
    xpsc_apt_writer_free(writer);
    xpsc_sink_free(sink);
    return status != XPSC_OK;
}
