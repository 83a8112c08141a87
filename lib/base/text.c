/* Comparing and splitting text. */
#include "base/text.h"

#include <string.h>

xpsc_text xpsc_text_of(const char *string)
{
    return string ? (xpsc_text){string, strlen(string)} : (xpsc_text){"", 0};
}

bool xpi_text_equal(xpsc_text a, xpsc_text b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

bool xpsc_text_is(xpsc_text text, const char *string)
{
    return xpi_text_equal(text, xpsc_text_of(string));
}

static int folded(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool xpi_text_equal_folded(xpsc_text a, xpsc_text b)
{
    if (a.size != b.size)
        return false;
    for (size_t i = 0; i < a.size; i++)
        if (folded(a.data[i]) != folded(b.data[i]))
            return false;
    return true;
}

bool xpi_text_has_extension(xpsc_text name, const char *extension)
{
    xpsc_text wanted = xpsc_text_of(extension);
    return name.size >= wanted.size &&
           xpi_text_equal_folded((xpsc_text){xpi_end_of(name) - wanted.size, wanted.size}, wanted);
}

bool xpi_text_starts_with(xpsc_text text, const char *start)
{
    size_t size = strlen(start);
    return text.size >= size && xpsc_text_is((xpsc_text){text.data, size}, start);
}

bool xpi_text_contains(xpsc_text text, const char *part)
{
    size_t size = strlen(part);
    for (size_t i = 0; size && i + size <= text.size; i++)
        if (text.data[i] == part[0] && memcmp(text.data + i, part, size) == 0)
            return true;
    return size == 0;
}

static xpsc_text skip_blanks(xpsc_text text)
{
    for (; text.size && xpi_is_blank(*text.data); text.size--)
        text.data++;
    return text;
}

xpsc_text xpi_text_trim(xpsc_text text)
{
    text = skip_blanks(text);
    while (text.size && xpi_is_blank(text.data[text.size - 1]))
        text.size--;
    return text;
}

xpsc_text xpi_text_skip_bom(xpsc_text text)
{
    return xpi_text_starts_with(text, "\xef\xbb\xbf") ? (xpsc_text){text.data + 3, text.size - 3}
                                                      : text;
}

xpsc_text xpi_text_word(xpsc_text *text)
{
    xpsc_text rest = skip_blanks(*text), word = {rest.data, 0};
    for (; rest.size && !xpi_is_blank(*rest.data); rest.size--, word.size++)
        rest.data++;
    *text = rest;
    return word;
}

xpsc_text xpi_text_until(xpsc_text *text, char separator)
{
    xpsc_text part = *text;
    const char *found = text->size ? memchr(text->data, separator, text->size) : NULL;
    if (found) {
        part = xpi_text_between(text->data, found);
        *text = xpi_text_between(found + 1, xpi_end_of(*text));
    } else {
        text->size = 0;
    }
    return part;
}
