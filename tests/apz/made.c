/* Airports that are drawn as people draw them: with snapping, copies and mirrored handles. */
#include "made.h"

#include <inttypes.h>

#define REMEMBERED 64

typedef struct place {
    int64_t x, y;
} place;

typedef struct author {
    test_random random;
    bool untidy;
    xpsc_sink *sink;
    size_t size, count;
    place places[REMEMBERED], handles[REMEMBERED];
    int decimals;
    bool padded;
    const char *ending;
} author;

void free_text(xpsc_text text)
{
    free((void *)text.data);
}

static bool one_in(author *self, uint64_t odds)
{
    return random_below(&self->random, odds) == 0;
}

static void put(author *self, const char *text)
{
    self->size += strlen(text);
    REQUIRE(xpsc_sink_write(self->sink, text, strlen(text), &test_error) == XPSC_OK);
}

static void put_degrees(author *self, int64_t value, int width)
{
    char text[48];
    const char *sign = value < 0 ? "-" : self->padded ? " " : "";
    int size =
        snprintf(text, sizeof text, "%s%s%0*" PRId64 ".%08" PRId64 "7",
                 self->untidy && one_in(self, 300) ? " \t" : " ", sign, self->padded ? width : 1,
                 imaxabs(value) / 100000000, imaxabs(value) % 100000000);
    text[size - 9 + self->decimals] = '\0';
    put(self, text);
}

static void put_place(author *self, place at, place shift, int64_t sign)
{
    put_degrees(self, at.y + sign * shift.y, 2);
    put_degrees(self, at.x + sign * shift.x, 3);
}

static place around(author *self, place at, uint64_t reach)
{
    return (place){at.x + (int64_t)random_below(&self->random, 2 * reach + 1) - (int64_t)reach,
                   at.y + (int64_t)random_below(&self->random, 2 * reach + 1) - (int64_t)reach};
}

static void put_node(author *self, place at, place handle, int ends)
{
    static const char *const codes[] = {"111", "112", "113", "114", "115", "116"};
    bool curved = handle.x || handle.y, vc = curved && one_in(self, 4);
    self->handles[self->count % REMEMBERED] = handle;
    self->places[self->count++ % REMEMBERED] = at;
    if (curved && !vc && one_in(self, 3)) {
        put(self, "112");
        put_place(self, at, handle, 0);
        put_place(self, at, around(self, handle, 900), 1);
        put(self, self->ending);
    }
    put(self, codes[2 * ends + (curved && !vc)]);
    put_place(self, at, handle, 0);
    if (curved && !vc)
        put_place(self, at, handle, 1);
    put(self, one_in(self, 3) ? " 51 102" : one_in(self, 99) ? " 1 2 3 4 5 6 7 8 9 10" : "");
    put(self, self->ending);
    for (int sign = 1; vc && sign >= -1; sign -= 2) {
        put(self, "117");
        put_place(self, at, handle, sign);
        put(self, self->ending);
    }
}

/* A new chain, or one that follows an earlier chain either way, on it or beside it. */
static void put_chain(author *self, place centre)
{
    size_t from = random_below(&self->random, REMEMBERED), count = 2 + from % 9;
    int64_t direction = one_in(self, 2) ? 1 : -1;
    bool copied = one_in(self, 2);
    place at = around(self, centre, 500000), shift = around(self, (place){0, 0}, from % 2 * 9000);
    put(self, "120 Line");
    put(self, self->ending);
    for (size_t i = 0; i < count; i++, from = (from + (size_t)direction) % REMEMBERED) {
        place handle = around(self, (place){0, 0}, one_in(self, 2) ? 3000 : 0);
        at = around(self, at, 20000);
        if (copied) {
            at = (place){self->places[from].x + shift.x, self->places[from].y + shift.y};
            handle = (place){direction * self->handles[from].x, direction * self->handles[from].y};
        }
        put_node(self, at, handle, i + 1 < count ? 0 : 1 + (int)(from % 2));
    }
}

static void put_airport(author *self, size_t number)
{
    static const char *const endings[] = {"\n", "\r\n", "\r", " \n"};
    static const char *const oddities[] = {"",
                                           "# 1 0 0 0 NONE",
                                           "111 north",
                                           "117 1.5 2.5",
                                           "\xff",
                                           "112 -0.0 0.0 1e1 1",
                                           "111 999.99999999 -999.99999999"};
    char header[48];
    place centre = around(self, (place){0, 0}, 8000000000);
    if (self->untidy) {
        self->decimals = (int)random_below(&self->random, 10);
        self->padded = one_in(self, 2);
        self->ending = endings[random_below(&self->random, COUNT_OF(endings))];
    }
    for (size_t i = 0; i < REMEMBERED; i++)
        self->places[i] = centre;
    snprintf(header, sizeof header, "1 10 0 0 A%zu Field%s", number, self->ending);
    put(self, header);
    put(self, "100 30.00 1 0 0.25 0 0 0 09");
    put_place(self, centre, centre, 0);
    put(self, " 0 0 1 0 0 0 27");
    put_place(self, around(self, centre, 900000), centre, 0);
    put(self, " 0 0 1 0 0 0");
    put(self, self->ending);
    while (!one_in(self, 20)) {
        put_chain(self, centre);
        if (self->untidy && one_in(self, 9)) {
            put(self, oddities[random_below(&self->random, COUNT_OF(oddities))]);
            put(self, self->ending);
        }
    }
}

xpsc_text made_airports(uint64_t seed, size_t size, bool untidy)
{
    author self = {.random = {seed},
                   .untidy = untidy,
                   .sink = memory_sink(NULL),
                   .decimals = 8,
                   .ending = "\n"};
    xpsc_text text;
    put(&self, "I\n1200\n");
    for (size_t i = 0; self.size < size; i++)
        put_airport(&self, i);
    put(&self, "99\n");
    text.data = sink_result(self.sink, &text.size);
    return text;
}

xpsc_text packed(const xpsc_context *context, xpsc_text text)
{
    xpsc_sink *sink = memory_sink(context);
    xpsc_text file;
    ASSERT_OK(xpsc_sink_compress(sink, XPSC_COMPRESSION_APZ, &test_error));
    ASSERT_OK(xpsc_sink_write(sink, text.data, text.size, &test_error));
    file.data = sink_result(sink, &file.size);
    return file;
}

xpsc_status read_back(const xpsc_context *context, xpsc_text file, xpsc_text text)
{
    xpsc_source *source = source_of_bytes(context, file);
    xpsc_status status;
    char buffer[50000];
    size_t size, done = 0;
    while ((status = xpsc_source_read(source, buffer, sizeof buffer, &size, &test_error)) ==
               XPSC_OK &&
           size) {
        REQUIRE(size <= text.size - done && memcmp(buffer, text.data + done, size) == 0);
        done += size;
    }
    REQUIRE(status != XPSC_OK || done == text.size);
    xpsc_source_free(source);
    return status;
}
