/* A tile's paths as text. */
#include "exchange/geojson/curve.h"

#include "base/context.h"
#include "base/number.h"
#include "base/text.h"
#include "features/traits.h"

#define DECIMALS 10
#define STEPS 1e10
#define LARGEST_VALUE 1e12

enum {
    LON,
    LAT,
    HEIGHT,
    TAG,
    S,
    T,
    VALUES
};

void xpi_curve_free(const xpsc_context *context, xpi_curve *curve)
{
    xpi_free(context, curve->points.items);
    xpi_free(context, curve->texture_points.items);
    xpi_free(context, curve->paths.items);
    xpi_free(context, curve->textures.items);
}

static void clear(xpi_curve *curve)
{
    curve->points.count = curve->texture_points.count = 0;
    curve->paths.count = curve->textures.count = 0;
    curve->pool = (xpsc_dsf_pool){.scales = curve->scales, .bits = 16};
    curve->heading = NAN;
}

/* Point the paths at their points, now that those no longer move. */
static xpsc_status link_paths(const xpsc_context *context, xpi_curve *curve, bool textured,
                              xpsc_error *err)
{
    for (size_t i = 0, first = 0; i < curve->paths.count; first += curve->paths.items[i++].count) {
        xpsc_path texture = curve->paths.items[i];
        curve->paths.items[i].points = curve->points.items + first;
        if (textured) {
            texture.points = curve->texture_points.items + first;
            XPI_TRY(XPI_PUSH(context, curve->textures, texture, err));
        }
    }
    return XPSC_OK;
}

/* Ten decimals tell the steps of a 16-bit grid apart, but not those of a road's 32 bits. */
static double rounded(double value)
{
    return round(value * STEPS) / STEPS;
}

xpsc_status xpi_curve_set(const xpsc_context *context, xpi_curve *curve,
                          const xpsc_feature *feature, const xpsc_dsf_pool *pool, xpsc_error *err)
{
    clear(curve);
    for (size_t i = 0; pool && pool->planes <= XPI_CURVE_PLANES && i < pool->planes; i++)
        curve->scales[curve->pool.planes++] = pool->scales[i];
    for (size_t i = 0; i < feature->path_count; i++) {
        xpsc_path path = feature->paths[i];
        if (path.count)
            XPI_TRY(XPI_PUSH(context, curve->paths, path, err));
        for (size_t j = 0; j < path.count; j++) {
            xpsc_path_point point = path.points[j];
            if (feature->kind != XPSC_FEATURE_ROAD)
                point = (xpsc_path_point){rounded(point.x), rounded(point.y), rounded(point.z),
                                          point.role, point.tag};
            XPI_TRY(XPI_PUSH(context, curve->points, point, err));
            if (feature->textures)
                XPI_TRY(
                    XPI_PUSH(context, curve->texture_points, feature->textures[i].points[j], err));
        }
    }
    return link_paths(context, curve, feature->textures != NULL, err);
}

xpsc_status xpi_curve_of_exclusion(const xpsc_context *context, xpi_curve *curve, xpsc_text value,
                                   xpsc_error *err)
{
    clear(curve);
    XPI_TRY(xpi_exclusion_ring(context, value, &curve->points, err));
    xpsc_path ring = {curve->points.items, curve->points.count, true};
    return ring.count ? XPI_PUSH(context, curve->paths, ring, err) : XPSC_OK;
}

static void put_scale(xpsc_sink *sink, xpsc_dsf_scale scale)
{
    xpi_put_string(sink, "P ");
    xpi_put_exact(sink, scale.scale);
    xpi_put_string(sink, " ");
    xpi_put_exact(sink, scale.offset);
    xpi_put_string(sink, " ");
}

static void put_point(xpsc_sink *sink, const char *letter, const xpsc_path_point *point,
                      const xpsc_path_point *texture)
{
    double values[VALUES] = {point->x,
                             point->y,
                             point->z,
                             point->tag,
                             texture ? texture->x : 0,
                             texture ? texture->y : 0};
    size_t count = texture ? VALUES : point->tag ? TAG + 1 : point->z != 0 ? HEIGHT + 1 : LAT + 1;
    xpi_put_string(sink, letter);
    for (size_t i = 0; i < count; i++) {
        xpi_put(sink, " ", 1);
        if (i >= S || values[i] == rounded(values[i]))
            xpi_put_number(sink, values[i], DECIMALS);
        else
            xpi_put_exact(sink, values[i]);
    }
}

void xpi_curve_put(xpsc_sink *sink, const xpi_curve *curve)
{
    for (size_t i = 0; i < curve->pool.planes; i++)
        put_scale(sink, curve->scales[i]);
    if (isfinite(curve->heading)) {
        xpi_put_string(sink, "H ");
        xpi_put_number(sink, curve->heading, DECIMALS);
        xpi_put_string(sink, " ");
    }
    for (size_t i = 0; i < curve->paths.count; i++) {
        xpsc_path path = curve->paths.items[i];
        for (size_t j = 0; j < path.count; j++) {
            const char *letter = j == 0                               ? (i ? " M" : "M")
                                 : path.points[j].role == XPSC_VERTEX ? " V"
                                                                      : " C";
            put_point(sink, letter, &path.points[j],
                      curve->textures.count ? &curve->textures.items[i].points[j] : NULL);
        }
        if (path.closed)
            xpi_put_string(sink, " Z");
    }
}

/* Take numbers off the front of the text, and give how many. */
static size_t read_values(xpsc_text *text, double values[VALUES])
{
    for (size_t count = 0; count < VALUES; count++) {
        xpsc_text rest = *text, word = xpi_text_word(&rest);
        double value;
        if (!word.size ||
            xpi_parse_double(word.data, xpi_end_of(word), &value) != xpi_end_of(word) ||
            fabs(value) > LARGEST_VALUE)
            return count;
        values[count] = value;
        *text = rest;
    }
    return VALUES;
}

static xpsc_status read_point(const xpsc_context *context, xpi_curve *curve, xpsc_role role,
                              xpsc_text *text, xpsc_error *err)
{
    double values[VALUES] = {0};
    size_t count = read_values(text, values);
    if (count <= LAT || fabs(values[LON]) > 720 || fabs(values[LAT]) > 180 || values[TAG] < 0 ||
        values[TAG] > UINT32_MAX || curve->points.count >= xpi_limit(context, XPSC_LIMIT_CHAIN))
        return XPSC_E_DATA;
    xpsc_path_point point = {values[LON], values[LAT], values[HEIGHT], role, (uint32_t)values[TAG]};
    xpsc_path_point texture = {.x = values[S], .y = values[T], .role = role};
    curve->paths.items[curve->paths.count - 1].count++;
    if (count == VALUES)
        XPI_TRY(XPI_PUSH(context, curve->texture_points, texture, err));
    return XPI_PUSH(context, curve->points, point, err);
}

/* What stands before the paths. */
static xpsc_status read_opening(xpi_curve *curve, xpsc_text *text)
{
    for (xpsc_text rest = *text;; *text = rest) {
        double values[VALUES];
        xpsc_text word = xpi_text_word(&rest);
        if (!xpsc_text_is(word, "P") && !xpsc_text_is(word, "H"))
            break;
        size_t count = read_values(&rest, values);
        if (*word.data == 'H' && count == 1)
            curve->heading = values[0];
        else if (*word.data == 'P' && count == 2 && curve->pool.planes < XPI_CURVE_PLANES)
            curve->scales[curve->pool.planes++] =
                (xpsc_dsf_scale){(float)values[0], (float)values[1]};
        else
            return XPSC_E_DATA;
    }
    return XPSC_OK;
}

xpsc_status xpi_curve_read(const xpsc_context *context, xpi_curve *curve, xpsc_text text,
                           xpsc_error *err)
{
    clear(curve);
    XPI_TRY(read_opening(curve, &text));
    for (xpsc_text word; (word = xpi_text_word(&text)).size;) {
        int letter = word.size == 1 ? word.data[0] : 0;
        if (letter == 'M')
            XPI_TRY(XPI_PUSH(context, curve->paths, (xpsc_path){0}, err));
        if (!curve->paths.count || !letter || !strchr("MVCZ", letter))
            return XPSC_E_DATA;
        if (letter == 'Z')
            curve->paths.items[curve->paths.count - 1].closed = true;
        else
            XPI_TRY(
                read_point(context, curve, letter == 'C' ? XPSC_CONTROL : XPSC_VERTEX, &text, err));
    }
    bool textured = curve->texture_points.count > 0;
    if (!curve->paths.count || (textured && curve->texture_points.count != curve->points.count))
        return XPSC_E_DATA;
    XPI_TRY(link_paths(context, curve, textured, err));
    for (size_t i = 0; i < curve->paths.count; i++)
        if (xpsc_path_validate(curve->paths.items[i], NULL) != XPSC_OK)
            return XPSC_E_DATA;
    return XPSC_OK;
}
