/* Faults in packing apz, in unpacking it and in using its index. */
#include "cases.h"

#include "io/seek.h"
#include "io/sink.h"
#include "trial.h"

static xpsc_status pack(trial *on)
{
    TRY(xpsc_sink_compress(on->sink, XPSC_COMPRESSION_APZ, on->err));
    return xpi_sink_copy(on->sink, on->sources[0], on->err);
}

static xpsc_status unpack(trial *on)
{
    return xpi_sink_copy(on->sink, on->sources[0], on->err);
}

/* A stream has no index, and a file has this one airport in it. */
static xpsc_status seek(trial *on)
{
    const xpi_landmark *marks;
    size_t count;
    TRY(xpi_source_landmarks(on->sources[0], &marks, &count, on->err));
    TRY(note(on, &count, sizeof count));
    TRY(xpi_source_seek(on->sources[0], count ? marks->offset : 0, on->err));
    return unpack(on);
}

static const operation operations[] = {
    {"pack apz", pack, {APT}, 0, 0},
    {"unpack apz", unpack, {APT_APZ}, 0, 0},
    {"seek in apz", seek, {APT_APZ}, 0, 0},
};

START_TEST(every_fault)
{
    inject_faults(&operations[_i]);
}
END_TEST

TCase *apz_case(void)
{
    TCase *tests = tcase_create("apz");
    if (input_is_supported(APT_APZ))
        tcase_add_loop_test(tests, every_fault, 0, COUNT_OF(operations));
    return tests;
}
