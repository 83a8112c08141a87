/* The tables that say what can be done about the size of scenery, and to which packs. */
#include "report/maker.h"

/* One thing to do, as the bytes that it leaves of the apt.dat files and of the tiles. */
typedef struct choice {
    const char *label;
    bool applies, loads;
    unsigned needs;
    uint64_t apt, dsf;
} choice;

void xpi_make_choices(xpi_table_maker *m)
{
    const xpsc_figures *apt = &m->job->apt_files, *dsf = &m->job->dsf_files;
    const xpsc_form *airports = &apt->forms[XPI_LEGACY], *tiles = &dsf->forms[XPI_LEGACY];
    bool has_apt = apt->apt_files > 0, has_dsf = dsf->dsf_files > 0, any = has_apt || has_dsf;
    bool loads_7z = xpsc_is_loadable(XPSC_FORMAT_DSF, XPSC_COMPRESSION_7Z);
    const choice choices[] = {
        {"nothing", any, true, 0, airports->bytes, tiles->bytes},
        {"migrate to V/C", any, false, 0, apt->forms[XPI_VC].bytes, dsf->forms[XPI_VC].bytes},
        {"optimize", any, true, XPI_OPTIMIZED, apt->optimized_bytes, dsf->optimized_bytes},
        {"7z the tiles", has_dsf, loads_7z, XPI_COMPRESSED, airports->bytes,
         tiles->compressed_bytes},
        {"optimize and 7z", has_dsf, loads_7z, XPI_COMPRESSED | XPI_OPTIMIZED, apt->optimized_bytes,
         dsf->optimized_compressed_bytes},
        {"gzip the apt.dat", has_apt, xpsc_is_loadable(XPSC_FORMAT_APT, XPSC_COMPRESSION_GZIP),
         XPI_COMPRESSED, airports->compressed_bytes, tiles->bytes},
        {"apz the apt.dat", has_apt, xpsc_is_loadable(XPSC_FORMAT_APT, XPSC_COMPRESSION_APZ),
         XPI_PACKED, apt->packed_bytes[XPI_LEGACY], tiles->bytes},
    };
    uint64_t plain = airports->bytes + tiles->bytes, stored = apt->stored_bytes + dsf->stored_bytes;
    m->table = (xpi_table){
        .label_heading = "what you can do",
        .columns = {{"bytes", 1}, {"change", 0}, {"X-Plane loads it", 0}},
    };
    if (stored != plain)
        xpi_say(&m->table.note,
                "\"Nothing\" is unpacked and in legacy form; stored, it is %s bytes.",
                xpsc_digits_grouped(stored).text);
    for (const choice *way = choices; way < choices + XPI_COUNT_OF(choices); way++) {
        if (!way->applies)
            continue;
        if (way->needs & ~xpi_stats_scope(m->job->stats)) {
            xpi_put_cell(m, (xpsc_digits){"not measured"}, 0);
            xpi_put_cell(m, (xpsc_digits){"?"}, 0);
        } else {
            xpi_put_count(m, way->apt + way->dsf);
            xpi_put_change(m, plain, way->apt + way->dsf);
        }
        xpi_put_cell(m, way->loads ? (xpsc_digits){"yes"} : (xpsc_digits){"no"}, !way->loads);
        xpi_end_row(m, xpsc_text_of(way->label));
    }
}

static xpi_rank rank_by_size(const xpi_named_figures *pack)
{
    return (xpi_rank){.first = (double)pack->figures.stored_bytes};
}

static xpi_rank rank_by_saving(const xpi_named_figures *pack)
{
    return (xpi_rank){.first = (double)pack->could_save};
}

static void put_pack(xpi_table_maker *m, const xpi_named_figures *pack)
{
    const xpsc_figures *figures = &pack->figures;
    const xpsc_form *forms = figures->forms;
    xpi_put_count(m, figures->apt_files + figures->dsf_files);
    xpi_put_count(m, figures->stored_bytes);
    xpi_put_cell(m, xpsc_digits_grouped(pack->could_save), pack->could_save ? -1 : 0);
    xpi_put_change(m, forms[XPI_LEGACY].bytes, forms[XPI_VC].bytes);
    xpi_end_row(m, pack->name);
}

void xpi_make_packs(xpi_table_maker *m, bool by_saving)
{
    m->table = (xpi_table){
        .title = by_saving ? "The packs that could save most" : "The largest packs",
        .label_heading = "pack",
        .columns = {{"files", 3}, {"bytes", 1}, {"could save", 0}, {"in V/C", 2}},
        .bar_heading = "",
    };
    xpi_say(&m->table.note, "%s",
            by_saving ? "By the smallest measured form of each file that X-Plane loads."
                      : "Their apt.dat files and tiles as they are stored, without artwork.");
    xpi_put_ranked(m, XPSC_BY_PACK, by_saving ? rank_by_saving : rank_by_size, false, put_pack);
}
