/*
 * The draw order of a tile's polygons. A drawing sorts them into layers, so each carries its number
 * in the tile. Within a layer the drawing's own order wins: as many elements as are still in order
 * keep their numbers, and one that was raised, lowered or added follows the element below it.
 */
#include "exchange/svg/document.h"

#define NOWHERE SIZE_MAX

typedef struct numbered {
    xpi_svg_element *element;
    uint64_t number;
    size_t before; /* In the longest run in order that ends with it. */
} numbered;

typedef struct sequence {
    XPI_ARRAY(numbered) all;
    XPI_ARRAY(size_t) ends; /* For each length, the run in order that ends lowest. */
} sequence;

static xpsc_status add(const xpsc_context *context, sequence *self, numbered next, xpsc_error *err)
{
    size_t low = 0;
    for (size_t high = self->ends.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (self->all.items[self->ends.items[middle]].number <= next.number)
            low = middle + 1;
        else
            high = middle;
    }
    XPI_TRY(XPI_RESERVE(context, self->ends, low + 1, err));
    next.before = low ? self->ends.items[low - 1] : NOWHERE;
    self->ends.items[low] = self->all.count;
    self->ends.count += low == self->ends.count;
    return XPI_PUSH(context, self->all, next, err);
}

static xpsc_status number_layer(const xpsc_context *context, sequence *self, xpi_svg_element *layer,
                                xpsc_error *err)
{
    self->all.count = self->ends.count = 0;
    for (xpi_svg_element *element = layer; element; element = xpi_svg_next_within(element, layer)) {
        xpsc_text text = xpi_svg_get(element, "data-xpsc-number");
        double number;
        if (xpi_svg_number(&text, &number))
            XPI_TRY(add(context, self, (numbered){element, (uint64_t)xpi_clamp(number, 1, 1e12), 0},
                        err));
    }
    /* What lies below all that keep their numbers goes with the first of those. */
    uint64_t order = 1;
    for (size_t i = self->ends.count ? self->ends.items[self->ends.count - 1] : NOWHERE;
         i != NOWHERE; i = self->all.items[i].before)
        order = self->all.items[i].element->draw_order = self->all.items[i].number;
    for (xpi_svg_element *element = layer; element; element = xpi_svg_next_within(element, layer))
        order = element->draw_order = element->draw_order ? element->draw_order : order;
    return XPSC_OK;
}

xpsc_status xpi_svg_number_layers(xpi_svg_document *document, xpsc_error *err)
{
    sequence work = {0};
    xpsc_status status = XPSC_OK;
    for (xpi_svg_element *element = document->root; element && status == XPSC_OK;
         element = xpi_svg_next_within(element, document->root))
        if (!element->draw_order &&
            xpsc_text_is(xpi_svg_get(element, "data-xpsc-order"), "numbered"))
            status = number_layer(document->context, &work, element, err);
    xpi_free(document->context, work.all.items);
    xpi_free(document->context, work.ends.items);
    return status;
}
