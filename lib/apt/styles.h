/* The names of apt.dat's surfaces, and the names and sizes of its painted lines and lights. */
#ifndef XPI_APT_STYLES_H
#define XPI_APT_STYLES_H

#include <xpsc/apt_schema.h>

#define XPI_LABEL_MAX 48

/* Such as "asphalt" or "solid_yellow". A code that is not known is named by its number. */
typedef struct xpi_apt_label {
    char name[XPI_LABEL_MAX];
    bool known;
} xpi_apt_label;

xpi_apt_label xpi_surface_label(int32_t surface);
xpi_apt_label xpi_style_label(int32_t style);

/* A painted line or a row of lights, in metres. A solid line has no gap. */
typedef struct xpi_apt_stroke {
    double width, dash, gap;
    bool bordered; /* With black. */
} xpi_apt_stroke;

/* A style that is not known is taken for a thin solid line. */
xpi_apt_stroke xpi_style_stroke(int32_t style);

/* The code for a name or a number. Case does not matter, and a blank or a dash is an underscore. */
bool xpi_surface_from_name(xpsc_text name, int32_t *surface);
bool xpi_style_from_name(xpsc_text name, int32_t *style);

#define XPI_MOST_STYLES 16

typedef struct xpi_style_list {
    int32_t values[XPI_MOST_STYLES];
    size_t count;
} xpi_style_list;

/* Read names or numbers between commas; "none" is no style. Otherwise give the one at `fault`. */
bool xpi_styles_from_names(xpsc_text names, xpi_style_list *styles, xpsc_text *fault);

#define XPI_SURFACE_REMEDY                                                                         \
    "use asphalt, concrete, grass, dirt, gravel, dry_lakebed, water, snow, transparent or an "     \
    "apt.dat surface code"
#define XPI_STYLE_REMEDY                                                                           \
    "use a name such as solid_yellow, broken_white or blue_lights, or an apt.dat style code"

#endif
