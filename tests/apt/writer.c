/* Building rows and features from nothing, and changing those that were read. */
#include "texts.h"

#include "apt/schema.h"
#include <math.h>

typedef struct output {
    xpsc_sink *sink;
    xpsc_apt_writer *writer;
} output;

static output begin(xpsc_apt_write_options options)
{
    output out = {.sink = memory_sink(NULL)};
    options.size = sizeof options;
    options.notice = "test";
    ASSERT_OK(xpsc_apt_writer_new(out.sink, &options, &out.writer, &test_error));
    return out;
}

static char *end(output out)
{
    ASSERT_OK(xpsc_apt_writer_finish(out.writer, &test_error));
    xpsc_apt_writer_free(out.writer);
    return sink_result(out.sink, NULL);
}

/* A row whose fields all differ. */
static xpsc_apt_row filled(int32_t code)
{
    static const int32_t styles[] = {102, 3};
    const xpi_apt_schema *schema = xpi_apt_schema_of(code);
    xpsc_apt_row row = {.code = code};
    for (int32_t i = 0; i < schema->field_count; i++) {
        const xpi_apt_field *field = &schema->fields[i];
        void *slot = xpi_apt_slot(&row, field);
        if (field->type == XPI_APT_INTEGER)
            *(int32_t *)slot = i + 1;
        else if (field->type == XPI_APT_REAL)
            *(double *)slot = i + 0.1234;
        else if (field->type == XPI_APT_LATITUDE || field->type == XPI_APT_LONGITUDE)
            *(xpsc_degrees *)slot =
                (i % 2 ? -1 : 1) * (i * XPSC_DEGREE + INT64_C(1234567800000000));
        else if (field->type == XPI_APT_PAIR)
            *(xpsc_apt_pair *)slot = (xpsc_apt_pair){i, 250};
        else if (field->type == XPI_APT_STYLES)
            *(xpsc_apt_styles *)slot = (xpsc_apt_styles){styles, 2};
        else
            *(xpsc_text *)slot =
                xpsc_text_of(field->type == XPI_APT_WORD ? field->name : "some # text ");
    }
    return row;
}

START_TEST(every_row_code_is_built_written_and_read)
{
    size_t codes = 0;
    for (int32_t code = 1; code <= XPI_APT_LAST_CODE; code++) {
        if (!xpsc_apt_code_name(code))
            continue;
        xpsc_apt_row rows[] = {filled(111), filled(code), filled(code), filled(115)};
        bool control = code == XPSC_APT_CONTROL;
        output out = begin((xpsc_apt_write_options){0});
        for (size_t i = !control; i < (control ? 4 : 2); i++)
            ASSERT_OK(xpsc_apt_write(out.writer, &rows[i], &test_error));
        char *text = end(out);

        xpsc_source *source = source_of(NULL, text);
        xpsc_apt_reader *reader;
        const xpsc_apt_row *row;
        ASSERT_OK(xpsc_apt_reader_new(source, NULL, &reader, &test_error));
        do
            ASSERT_OK(xpsc_apt_next(reader, &row, &test_error));
        while (row->code != code);
        ck_assert_msg(xpi_apt_rows_equal(row, &rows[1]), "%s", text);
        xpsc_apt_reader_free(reader);
        xpsc_source_free(source);
        free(text);
        codes++;
    }
    ck_assert_uint_eq(codes, 62);
}
END_TEST

/* The table's members must be the ones that the fields are known by. */
START_TEST(rows_are_spelled_as_worldeditor_does)
{
    const xpsc_apt_row rows[] = {
        {.code = XPSC_APT_AIRPORT,
         .as.airport = {.elevation_ft = -3, .id = {"EHAM", 4}, .name = {"A B", 3}}},
        {.code = XPSC_APT_METADATA, .as.metadata = {.key = {"faa_code", 8}}},
        {.code = XPSC_APT_RUNWAY,
         .as.runway = {.width = 45,
                       .surface = 1,
                       .roughness = 0.25,
                       .edge_lights = 2,
                       .ends = {{.id = {"09", 2},
                                 .at = xpsc_apt_at(7.5, -3.25),
                                 .displaced = 60,
                                 .markings = 3},
                                {.id = {"27", 2},
                                 .at = xpsc_apt_at(7.500000004, -3.2),
                                 .overrun = 30.5,
                                 .reil = 1}}}},
        {.code = XPSC_APT_FLOW_TIME, .as.flow_time = {.start = 30, .end = 2400}},
    };
    output out = begin((xpsc_apt_write_options){.version = 1100});
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        ASSERT_OK(xpsc_apt_write(out.writer, &rows[i], &test_error));
    expect_text(end(out), "I\n1100 test\n\n1 -3 0 0 EHAM A B\n1302 faa_code \n"
                          "100 45.00 1 0 0.25 0 2 0 09  07.50000000 -003.25000000 60 0 3 0 0 0 "
                          "27  07.50000000 -003.20000000 0 30.5 0 0 0 1\n1004 0030 2400\n99\n");
}
END_TEST

START_TEST(rows_that_would_break_are_refused)
{
    const struct {
        int32_t version;
        xpsc_apt_row row;
        const char *code;
    } refused[] = {
        {1100, filled(1500), "row-too-new"},
        {810, filled(110), "row-too-new"},
        {703, filled(14), "row-too-new"},
        {1130, {.code = 110, .as.pavement.surface = 27}, "row-too-new"},
        {1200, {.code = 120, .as.named.name = {"a\n99", 4}}, "bad-field"},
        {1200, {.code = 120, .as.named.name = {" a", 2}}, "bad-field"},
        {1200, {.code = 1, .as.airport.id = {"A B", 3}}, "bad-field"},
        {1200, {.code = 1}, "bad-field"},
        {1200, {.code = 19, .as.windsock.at = xpsc_apt_at(91, 0)}, "bad-field"},
        {1200, {.code = 19, .as.windsock.at = xpsc_apt_at(NAN, 0)}, "bad-field"},
        {1200, {.code = 15, .as.old_start.heading = INFINITY}, "bad-field"},
        {1200, {.code = 118}, "bad-argument"},
    };
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        output out = begin((xpsc_apt_write_options){.version = refused[i].version});
        xpsc_status status =
            strcmp(refused[i].code, "row-too-new") == 0 ? XPSC_E_UNSUPPORTED : XPSC_E_ARGUMENT;
        ASSERT_FAILS(xpsc_apt_write(out.writer, &refused[i].row, &test_error), status,
                     refused[i].code);
        ASSERT_FAILS(xpsc_apt_writer_finish(out.writer, &test_error), status, refused[i].code);
        ASSERT_FAILS(xpsc_sink_commit(out.sink, &test_error), status, refused[i].code);
        xpsc_apt_writer_free(out.writer);
        xpsc_sink_free(out.sink);
    }
}
END_TEST

START_TEST(a_smooth_vertex_is_mirrored_after_rounding)
{
    /* Rounded one by one, the handles would be 0.9, 1.0 and 1.2: a split. */
    static const xpsc_path_point points[] = {
        {0, 0, 0, XPSC_VERTEX, 1},    {0, 0, 0, XPSC_CONTROL, 0},    {0.92, 1, 0, XPSC_CONTROL, 0},
        {1.04, 1, 0, XPSC_VERTEX, 0}, {1.16, 1, 0, XPSC_CONTROL, 0}, {2, 0, 0, XPSC_CONTROL, 0},
        {2, 0, 0, XPSC_VERTEX, 1},
    };
    const xpsc_apt_styles styles[] = {{0}, {(const int32_t[]){1, 102}, 2}};
    xpsc_apt_feature feature = {
        .size = sizeof feature,
        .header = {.code = XPSC_APT_LINE},
        .paths = &(xpsc_path){points, COUNT_OF(points), false},
        .path_count = 1,
        .styles = styles,
        .style_count = 2,
    };
    output out = begin((xpsc_apt_write_options){.decimals = 1, .encoding = (xpsc_encoding)_i});
    ASSERT_OK(xpsc_apt_write_feature(out.writer, &feature, &test_error));
    expect_text(
        end(out),
        _i ? "I\n1200 test\n120\n111  00.0  000.0 1 102\n117  00.0  000.0\n117  01.0  000.8\n"
             "111  01.0  001.0\n117  01.0  001.2\n117  00.0  002.0\n115  00.0  002.0\n99\n"
           : "I\n1200 test\n120\n111  00.0  000.0 1 102\n112  01.0  001.0  01.0  001.2\n"
             "115  00.0  002.0\n99\n");

    feature.header.code = XPSC_APT_BOUNDARY;
    out = begin((xpsc_apt_write_options){0});
    ASSERT_FAILS(xpsc_apt_write_feature(out.writer, &feature, &test_error), XPSC_E_ARGUMENT, NULL);
    xpsc_apt_writer_free(out.writer);
    xpsc_sink_free(out.sink);
}
END_TEST

TCase *writer_case(void)
{
    TCase *tests = tcase_create("writer");
    tcase_add_test(tests, every_row_code_is_built_written_and_read);
    tcase_add_test(tests, rows_are_spelled_as_worldeditor_does);
    tcase_add_test(tests, rows_that_would_break_are_refused);
    tcase_add_loop_test(tests, a_smooth_vertex_is_mirrored_after_rounding, 0, 2);
    return tests;
}
