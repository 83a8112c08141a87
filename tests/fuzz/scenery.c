/* What can be asked of an apt.dat and a tile alike. */
#include "fuzz.h"

bool is_readable(xpsc_text scenery)
{
    xpsc_contents contents = {.size = sizeof contents};
    return accepted(xpsc_info(reading(scenery), NULL, &contents, &fuzz_error));
}

static void read_features(xpsc_text scenery)
{
    xpsc_feature_reader *reader;
    const xpsc_feature *feature;
    if (!accepted(xpsc_feature_reader_new(reading(scenery), NULL, &reader, &fuzz_error)))
        return;
    while (accepted(xpsc_feature_next(reader, &feature, &fuzz_error)))
        for (size_t i = 0; i < feature->path_count; i++)
            WORKS(xpsc_path_validate(feature->paths[i], &fuzz_error));
    xpsc_feature_reader_free(reader);
}

static void measure(xpsc_text scenery)
{
    xpsc_stats_options options = {.size = sizeof options, .airports = true, .each_pool = true};
    xpsc_stats *stats;
    WORKS(xpsc_stats_new(fuzz_context, &options, &stats, &fuzz_error));
    accepted(xpsc_stats_add(stats, reading(scenery), &fuzz_error));
    xpsc_stats_free(stats);
}

void inspect(xpsc_text scenery)
{
    xpsc_check_options options = {.size = sizeof options, .gateway = true};
    PROMISE(xpsc_check(reading(scenery), &options, NULL, &fuzz_error) == XPSC_OK);
    if (!is_readable(scenery))
        return;
    read_features(scenery);
    measure(scenery);
}

void expect_same_meaning(xpsc_text before, xpsc_text after)
{
    xpsc_diff_summary summary = {.size = sizeof summary};
    if (accepted(
            xpsc_diff(reading(before), reading(after), NULL, NULL, NULL, &summary, &fuzz_error)))
        PROMISE(summary.added + summary.removed + summary.changed == 0);
}

/* `accepted` lets no failed verification pass. */
static bool migrate(xpsc_text *scenery, xpsc_encoding encoding, bool tidy)
{
    xpsc_migrate_options options = {.size = sizeof options, .verify = true, .tidy = tidy};
    xpsc_sink *sink = writing();
    if (!accepted(xpsc_migrate(reading(*scenery), sink, encoding, &options, NULL, &fuzz_error)))
        return false;
    *scenery = written(sink);
    return true;
}

void rewrite(xpsc_text scenery)
{
    xpsc_text moved = scenery;
    if (migrate(&moved, XPSC_ENCODING_VC, scenery.size % 4 == 0))
        migrate(&moved, XPSC_ENCODING_LEGACY, false);
    xpsc_sink *sink = writing();
    if (accepted(xpsc_optimize(reading(scenery), sink, NULL, NULL, &fuzz_error)))
        PROMISE(written(sink).size <= scenery.size);
}
