/* A set of names that ignores letter case. */
#include "base/names.h"

xpsc_status xpi_names_slot(const xpsc_context *context, xpi_names *names, xpsc_text name,
                           uint64_t **number, xpsc_error *err)
{
    XPI_TRY(XPI_RESERVE(context, names->folded, name.size, err));
    for (size_t i = 0; i < name.size; i++) {
        char c = name.data[i];
        names->folded.items[i] = (char)(c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c);
    }
    uint32_t index;
    XPI_TRY(xpi_text_set_add(context, &names->set, (xpsc_text){names->folded.items, name.size},
                             &index, err));
    if (index >= names->numbers.count)
        XPI_TRY(XPI_PUSH(context, names->numbers, 0, err));
    *number = &names->numbers.items[index];
    return XPSC_OK;
}

xpsc_status xpi_names_add(const xpsc_context *context, xpi_names *names, xpsc_text name,
                          uint64_t line, uint64_t *earlier, xpsc_error *err)
{
    uint64_t *first;
    XPI_TRY(xpi_names_slot(context, names, name, &first, err));
    *earlier = *first;
    if (!*first)
        *first = line;
    return XPSC_OK;
}

void xpi_names_free(const xpsc_context *context, xpi_names *names)
{
    xpi_text_set_free(context, &names->set);
    xpi_free(context, names->numbers.items);
    xpi_free(context, names->folded.items);
    *names = (xpi_names){0};
}
