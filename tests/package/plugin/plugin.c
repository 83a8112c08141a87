/* What a plugin does with xpsc, without the simulator's own SDK. */
#include "plugin.h"

#include <xpsc/apt.h>

plugin_answer plugin_count_runways(const char *path, const char *id)
{
    xpsc_source *source = NULL;
    xpsc_apt_reader *reader = NULL;
    const xpsc_apt_row *row;
    plugin_answer answer = {0, xpsc_version()};

    xpsc_status status = xpsc_source_open(NULL, path, &source, NULL);
    if (status == XPSC_OK)
        status = xpsc_apt_reader_new(source, NULL, &reader, NULL);
    if (status == XPSC_OK)
        status = xpsc_apt_find_airport(reader, id, NULL);
    while (status == XPSC_OK && (status = xpsc_apt_next(reader, &row, NULL)) == XPSC_OK)
        answer.runways += row->code == XPSC_APT_RUNWAY;
    xpsc_apt_reader_free(reader);
    xpsc_source_free(source);
    return answer;
}
