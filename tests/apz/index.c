/* The index leads to every airport, and a seek gives the text that is there. */
#include "cases.h"

#include "made.h"

#ifdef HAVE_LIBZSTD
#include "apz/block.h"

static void expect_text_at(xpsc_source *source, xpsc_text text, size_t offset)
{
    char bytes[40];
    size_t size;
    ASSERT_OK(xpi_source_seek(source, offset, &test_error));
    ASSERT_OK(xpsc_source_read(source, bytes, sizeof bytes, &size, &test_error));
    ck_assert((size > 0) == (offset < text.size));
    ck_assert(!size || memcmp(bytes, text.data + offset, size) == 0);
}

START_TEST(every_airport_is_listed_and_reached)
{
    xpsc_text text = made_airports(8, XPI_APZ_BLOCK_SIZE + 50000, false), file = packed(NULL, text);
    xpsc_source *source = source_of_bytes(NULL, file);
    const xpi_landmark *marks;
    size_t count, number = 0, lines = 0, places = 0;
    ASSERT_OK(xpi_source_landmarks(source, &marks, &count, &test_error));
    for (const char *line = text.data; *line; line = strchr(line, '\n') + 1, lines++) {
        size_t offset = (size_t)(line - text.data);
        char *rest;
        if (strncmp(line, "1 10 0 0 ", 9) == 0) {
            REQUIRE(number < count);
            const xpi_landmark *mark = &marks[number++];
            REQUIRE(memcmp(line + 9, mark->name.data, mark->name.size) == 0);
            REQUIRE(line[9 + mark->name.size] == ' ' && mark->offset <= offset);
            REQUIRE((mark->offset == offset) == (mark->line == lines));
            places += mark->offset == offset;
        } else if (strncmp(line, "11", 2) == 0) {
            double y = strtod(line + 3, &rest), x = strtod(rest, NULL);
            xpsc_box box = marks[number - 1].box;
            REQUIRE(box.min.x <= x && x <= box.max.x && box.min.y <= y && y <= box.max.y);
            REQUIRE(box.max.x - box.min.x < 0.25 && box.max.y - box.min.y < 0.25);
        }
    }
    ck_assert_uint_eq(number, count);
    ck_assert_uint_eq(places, 2);

    size_t second = (size_t)marks[count - 1].offset;
    const size_t offsets[] = {second, second - 1, text.size, 0, text.size + 9, text.size - 1, 77};
    for (size_t i = 0; i < COUNT_OF(offsets); i++)
        expect_text_at(source, text, offsets[i]);
    xpsc_source_free(source);
    free_text(text);
    free_text(file);
}
END_TEST

/* The IDs in the index of a text. A star follows one whose box covers the world. */
static void expect_index(xpsc_text text, const char *expected)
{
    xpsc_text file = packed(NULL, text);
    xpsc_source *source = source_of_bytes(NULL, file);
    const xpi_landmark *marks;
    char found[100] = "";
    size_t count, size = 0;
    ASSERT_OK(xpi_source_landmarks(source, &marks, &count, &test_error));
    for (size_t i = 0; i < count; i++)
        size += (size_t)snprintf(found + size, sizeof found - size, "%.*s%s ",
                                 (int)marks[i].name.size, marks[i].name.data,
                                 marks[i].box.max.x - marks[i].box.min.x >= 360 ? "*" : "");
    ck_assert_str_eq(found, expected);
    xpsc_source_free(source);
    free_text(file);
}

START_TEST(what_follows_the_end_is_not_listed)
{
    expect_index(xpsc_text_of("I\r1200\r 16\t0 0 0 Sea Lake\r17 0 0 0 H1\r99\r1 0 0 0 NOT\r"),
                 "Sea H1 ");
}
END_TEST

START_TEST(an_airport_or_a_line_that_spans_blocks)
{
    static const char start[] = "1 0 0 0 BIG\n#", end[] = "\n1 0 0 0 NEXT\n99\n";
    size_t size = XPI_APZ_BLOCK_SIZE + 200;
    char *text = memset(malloc(size), ' ', size);
    memcpy(text, start, sizeof start - 1);
    memcpy(text + size - (sizeof end - 1), end, sizeof end - 1);
    expect_index((xpsc_text){text, size}, "");
    text[size / 2] = '\n';
    expect_index((xpsc_text){text, size}, "BIG* NEXT ");
    free(text);
}
END_TEST
#endif

TCase *index_case(void)
{
    TCase *tests = tcase_create("index");
#ifdef HAVE_LIBZSTD
    tcase_add_test(tests, every_airport_is_listed_and_reached);
    tcase_add_test(tests, what_follows_the_end_is_not_listed);
    tcase_add_test(tests, an_airport_or_a_line_that_spans_blocks);
#endif
    return tests;
}
