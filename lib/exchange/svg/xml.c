/*
 * Reading an SVG file into a tree, with expat. Its allocator hooks take no user pointer, so the
 * parser's own working memory comes from malloc; the tree comes from the context.
 */
#include "exchange/svg/document.h"

#include "base/context.h"
#include "io/source.h"
#include <expat.h>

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

static void stop_on_failure(reading *in, xpsc_status status)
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

    /* Of elements that share an ID, the first has it. */
    xpsc_text id = xpi_svg_get(element, "id");
    uint32_t number;
    if (!id.size || xpi_text_set_find(&document->ids, id, &number))
        return XPSC_OK;
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
    XPI_TRY(XPI_PUSH(document->context, document->named, element, in->err));
    return xpi_text_set_add(document->context, &document->ids, id, &number, in->err);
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
    if (in->open) {
        element->previous = in->open->last;
        *(element->previous ? &element->previous->next : &in->open->first) = element;
    }
    *(in->open ? &in->open->last : &document->root) = element;
    in->open = element;
    return keep_attributes(in, element, attributes);
}

static void XMLCALL on_start(void *user, const XML_Char *name, const XML_Char **attributes)
{
    reading *in = user;
    if (in->status == XPSC_OK)
        stop_on_failure(in, open_element(in, name, attributes));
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
    stop_on_failure(in, account(in, (size_t)size));
    if (in->status == XPSC_OK)
        stop_on_failure(in, xpi_bytes_append(in->document->context, &in->document->sheets, text,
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
    stop_on_failure(in, xpi_fail(in->err, XPSC_E_UNSUPPORTED, place_of(in), "svg-entity",
                                 "write its text in place, or save the drawing as plain SVG",
                                 "the entity \"%.48s\" is %s, and such entities are never read",
                                 name, value ? "built from others" : "external"));
}

static xpsc_status parse(reading *in, xpsc_text bytes)
{
    XML_SetUserData(in->parser, in);
    XML_SetElementHandler(in->parser, on_start, on_end);
    XML_SetCharacterDataHandler(in->parser, on_text);
    XML_SetEntityDeclHandler(in->parser, on_entity);
    while (bytes.size > PIECE_SIZE && XML_Parse(in->parser, bytes.data, (int)PIECE_SIZE, false))
        bytes = (xpsc_text){bytes.data + PIECE_SIZE, bytes.size - PIECE_SIZE};
    if (bytes.size <= PIECE_SIZE && XML_Parse(in->parser, bytes.data, (int)bytes.size, true))
        return in->status;
    XPI_TRY(in->status);
    enum XML_Error code = XML_GetErrorCode(in->parser);
    if (code == XML_ERROR_NO_MEMORY)
        return xpi_fail_memory(in->err);
    return xpi_fail(in->err, XPSC_E_DATA, place_of(in), "bad-xml",
                    "correct it there, or save the drawing again", "the XML is malformed: %s",
                    XML_ErrorString(code));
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
    return xpi_svg_read_sheets(document, err);
}

void xpi_svg_document_free(xpi_svg_document *document)
{
    xpi_text_set_free(document->context, &document->ids);
    xpi_text_set_free(document->context, &document->selectors);
    xpi_free(document->context, document->named.items);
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
    uint32_t number;
    return xpi_text_set_find(&document->ids, id, &number) ? document->named.items[number] : NULL;
}

xpi_svg_element *xpi_svg_next_within(const xpi_svg_element *element, const xpi_svg_element *top)
{
    if (element->first)
        return element->first;
    while (element != top && !element->next)
        element = element->parent;
    return element != top ? element->next : NULL;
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
