/*
 * Reading an SVG file into a tree, with expat. Its allocator hooks take no user pointer, so the
 * parser's own working memory comes from malloc; the tree comes from the context.
 */
#include "exchange/svg/document.h"

#include "base/context.h"
#include "io/source.h"
#include <expat.h>
#include <stdlib.h>

/* Finding an attribute is a walk along them. */
#define MOST_ATTRIBUTES 256

/* Given a long token in small pieces, expat starts it again with each. */
#define PIECE_SIZE ((size_t)1 << 29)

typedef struct reading {
    XML_Parser parser;
    xpi_svg_document *document;
    xpi_svg_element *open;
    size_t depth;
    xpsc_status status;
    xpsc_error *err;
} reading;

static xpi_place place_of(const reading *in)
{
    return xpi_at_line(in->document->file, XML_GetCurrentLineNumber(in->parser),
                       XML_GetCurrentColumnNumber(in->parser) + 1);
}

static void settle(reading *in, xpsc_status status)
{
    if (status == XPSC_OK)
        return;
    in->status = status;
    XML_StopParser(in->parser, XML_FALSE);
}

/* Entities and default attributes can make the tree larger than the file. */
static xpsc_status account(reading *in, size_t size)
{
    xpi_svg_document *document = in->document;
    document->size += size;
    if (document->size > xpi_limit(document->context, XPSC_LIMIT_UNPACKED))
        return xpi_fail_limit(document->context, XPSC_LIMIT_UNPACKED, place_of(in), in->err);
    return XPSC_OK;
}

/* Expat gives "namespace|name". Gives the name as it is kept, or "" if it is of no interest. */
static const char *short_name(const char *name)
{
    static const char svg[] = "http://www.w3.org/2000/svg|";
    if (strncmp(name, svg, sizeof svg - 1) == 0)
        return name + sizeof svg - 1;
    if (strcmp(name, "http://www.w3.org/1999/xlink|href") == 0)
        return "href";
    if (strcmp(name, "http://www.inkscape.org/namespaces/inkscape|label") == 0)
        return "inkscape:label";
    return strchr(name, '|') ? "" : name;
}

static xpsc_status keep(reading *in, xpi_svg_element *element, const char *string, xpsc_text *kept)
{
    *kept = xpsc_text_of(string);
    element->size += kept->size + 1;
    XPI_TRY(account(in, kept->size + sizeof *kept));
    return xpi_arena_keep(in->document->context, &in->document->arena, kept, in->err);
}

static xpsc_status keep_attributes(reading *in, xpi_svg_element *element, const char **pairs)
{
    xpi_svg_document *document = in->document;
    size_t count = 0;
    while (pairs[2 * count])
        count++;
    if (count > MOST_ATTRIBUTES)
        return xpi_fail(in->err, XPSC_E_LIMIT, place_of(in), "svg-attributes",
                        "save the drawing as plain SVG",
                        "an element passes the limit of %d attributes", MOST_ATTRIBUTES);
    xpi_svg_attribute *attributes =
        xpi_arena_alloc(document->context, &document->arena, count, sizeof *attributes);
    if (!attributes)
        return xpi_fail_memory(in->err);
    for (size_t i = 0; i < count; i++) {
        xpsc_text name;
        XPI_TRY(keep(in, element, short_name(pairs[2 * i]), &name));
        XPI_TRY(keep(in, element, pairs[2 * i + 1], &attributes[i].value));
        attributes[i].name = name.data;
    }
    element->attributes = attributes;
    element->attribute_count = count;

    xpi_svg_named named = {xpi_svg_get(element, "id"), element};
    return named.id.size ? XPI_PUSH(document->context, document->ids, named, in->err) : XPSC_OK;
}

static void attach(reading *in, xpi_svg_element *element)
{
    xpi_svg_element *parent = in->open;
    if (!parent) {
        in->document->root = element;
    } else {
        element->previous = parent->last;
        *(parent->last ? &parent->last->next : &parent->first) = element;
        parent->last = element;
    }
    in->open = element;
}

static xpsc_status open_element(reading *in, const char *name, const char **attributes)
{
    xpi_svg_document *document = in->document;
    xpi_place place = place_of(in);
    if (++in->depth > XPI_SVG_MOST_DEPTH)
        return xpi_fail(in->err, XPSC_E_LIMIT, place, "too-deep", "ungroup the drawing",
                        "the nesting of elements passes the limit of %d", XPI_SVG_MOST_DEPTH);
    XPI_TRY(account(in, sizeof(xpi_svg_element)));
    xpi_svg_element *element =
        xpi_arena_alloc(document->context, &document->arena, 1, sizeof *element);
    if (!element)
        return xpi_fail_memory(in->err);
    *element = (xpi_svg_element){.parent = in->open, .line = place.line, .column = place.column};

    xpsc_text kept;
    XPI_TRY(keep(in, element, short_name(name), &kept));
    element->name = kept.data;
    attach(in, element);
    return keep_attributes(in, element, attributes);
}

static void XMLCALL on_start(void *user, const XML_Char *name, const XML_Char **attributes)
{
    reading *in = user;
    if (in->status == XPSC_OK)
        settle(in, open_element(in, name, attributes));
}

static void XMLCALL on_end(void *user, const XML_Char *name)
{
    reading *in = user;
    (void)name;
    if (in->status != XPSC_OK)
        return;
    in->open = in->open->parent;
    in->depth--;
}

static void XMLCALL on_text(void *user, const XML_Char *text, int size)
{
    reading *in = user;
    if (in->status != XPSC_OK || !in->open || !xpi_svg_is(in->open, "style"))
        return;
    settle(in, account(in, (size_t)size));
    if (in->status == XPSC_OK)
        settle(in, xpi_bytes_append(in->document->context, &in->document->sheets, text,
                                    (size_t)size, in->err));
}

/* Illustrator names its namespaces with plain entities. No drawing needs any other kind. */
static void XMLCALL on_entity(void *user, const XML_Char *name, int is_parameter,
                              const XML_Char *value, int size, const XML_Char *base,
                              const XML_Char *system, const XML_Char *public_id,
                              const XML_Char *notation)
{
    reading *in = user;
    (void)base, (void)system, (void)public_id, (void)notation;
    if (in->status != XPSC_OK || (value && !is_parameter && !memchr(value, '&', (size_t)size)))
        return;
    settle(in, xpi_fail(in->err, XPSC_E_UNSUPPORTED, place_of(in), "svg-entity",
                        "write its text in place, or save the drawing as plain SVG",
                        "the entity \"%.48s\" is %s, and such entities are never read", name,
                        value ? "built from others" : "external"));
}

static xpsc_status parse(reading *in, xpsc_text bytes)
{
    XML_SetUserData(in->parser, in);
    XML_SetElementHandler(in->parser, on_start, on_end);
    XML_SetCharacterDataHandler(in->parser, on_text);
    XML_SetEntityDeclHandler(in->parser, on_entity);
    for (;;) {
        size_t size = bytes.size < PIECE_SIZE ? bytes.size : PIECE_SIZE;
        if (XML_Parse(in->parser, bytes.data, (int)size, size == bytes.size) != XML_STATUS_OK)
            break;
        if (size == bytes.size)
            return in->status;
        bytes = (xpsc_text){bytes.data + size, bytes.size - size};
    }
    XPI_TRY(in->status);
    enum XML_Error code = XML_GetErrorCode(in->parser);
    if (code == XML_ERROR_NO_MEMORY)
        return xpi_fail_memory(in->err);
    return xpi_fail(in->err, XPSC_E_DATA, place_of(in), "bad-xml",
                    "correct it there, or save the drawing again", "the XML is malformed: %s",
                    XML_ErrorString(code));
}

int xpi_svg_compare(xpsc_text a, xpsc_text b)
{
    if (a.size != b.size)
        return a.size < b.size ? -1 : 1;
    return a.size ? memcmp(a.data, b.data, a.size) : 0;
}

static int by_id(const void *a, const void *b)
{
    return xpi_svg_compare(((const xpi_svg_named *)a)->id, ((const xpi_svg_named *)b)->id);
}

static int by_id_and_place(const void *a, const void *b)
{
    const xpi_svg_element *first = ((const xpi_svg_named *)a)->element;
    const xpi_svg_element *second = ((const xpi_svg_named *)b)->element;
    int order = by_id(a, b);
    if (order)
        return order;
    if (first->line != second->line)
        return first->line < second->line ? -1 : 1;
    return (first->column > second->column) - (first->column < second->column);
}

/* Of elements that share an ID, the first has it. */
static void index_ids(xpi_svg_document *document)
{
    xpi_svg_named *ids = document->ids.items;
    size_t kept = 0;
    if (document->ids.count)
        qsort(ids, document->ids.count, sizeof *ids, by_id_and_place);
    for (size_t i = 0; i < document->ids.count; i++)
        if (kept == 0 || by_id(&ids[kept - 1], &ids[i]) != 0)
            ids[kept++] = ids[i];
    document->ids.count = kept;
}

xpsc_status xpi_svg_document_read(xpsc_source *source, xpi_svg_document *document, xpsc_error *err)
{
    *document =
        (xpi_svg_document){.context = xpi_source_context(source), .file = xpsc_source_name(source)};
    reading in = {.parser = XML_ParserCreateNS(NULL, '|'), .document = document, .err = err};
    if (!in.parser)
        return xpi_fail_memory(err);
    xpi_bytes bytes = {0};
    xpsc_status status = xpi_source_read_all(source, &bytes, err);
    if (status == XPSC_OK)
        status = parse(&in, (xpsc_text){bytes.items, bytes.count});
    xpi_free(document->context, bytes.items);
    XML_ParserFree(in.parser);
    XPI_TRY(status);

    if (!document->root || !xpi_svg_is(document->root, "svg"))
        return xpi_fail(err, XPSC_E_FORMAT, xpi_at_line(document->file, 1, 1), "not-svg",
                        "save the drawing as a file of its own",
                        "the outermost element is not <svg>");
    index_ids(document);
    return xpi_svg_read_sheets(document, err);
}

void xpi_svg_document_free(xpi_svg_document *document)
{
    xpi_free(document->context, document->ids.items);
    xpi_free(document->context, document->sheets.items);
    xpi_free(document->context, document->rules.items);
    xpi_arena_free(document->context, &document->arena);
}

xpsc_text xpi_svg_get(const xpi_svg_element *element, const char *name)
{
    for (size_t i = 0; i < element->attribute_count; i++)
        if (strcmp(element->attributes[i].name, name) == 0)
            return element->attributes[i].value;
    return (xpsc_text){NULL, 0};
}

const xpi_svg_element *xpi_svg_find(const xpi_svg_document *document, xpsc_text id)
{
    xpi_svg_named key = {.id = id};
    const xpi_svg_named *found =
        document->ids.count
            ? bsearch(&key, document->ids.items, document->ids.count, sizeof key, by_id)
            : NULL;
    return found ? found->element : NULL;
}

xpi_svg_site xpi_svg_site_of(const xpi_svg_document *document, const xpi_svg_element *element)
{
    xpi_svg_site site = {.place = xpi_at_line(document->file, element->line, element->column)};
    xpsc_text id = xpi_svg_get(element, "id");
    if (id.size)
        snprintf(site.label, sizeof site.label, "<%.24s id=\"%.*s\">", element->name,
                 XPI_QUOTE(id));
    else
        snprintf(site.label, sizeof site.label, "<%.24s>", element->name);
    return site;
}
