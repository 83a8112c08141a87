/* The constants of the DSF format, its little-endian fields, and the scaling of its integers. */
#ifndef XPI_DSF_FORMAT_H
#define XPI_DSF_FORMAT_H

#include "base/compiler.h"
#include <xpsc/dsf.h>

#define XPI_DSF_MAGIC "XPLNEDSF"

/* The metres in a degree of latitude, rounded up so that errors are not understated. */
#define XPI_DSF_METRES_PER_DEGREE 111700.0

enum {
    XPI_DSF_VERSION = 1,
    XPI_DSF_HEADER_SIZE = 12,
    XPI_DSF_DIGEST_SIZE = 16,
    XPI_DSF_ATOM_HEADER_SIZE = 8,
    XPI_DSF_POOL_HEADER_SIZE = 5, /* The counts of points and planes. */
    XPI_DSF_RASTER_HEADER_SIZE = 20,
    XPI_DSF_MAX_PLANES = 255,
    XPI_DSF_MAX_LIST = 255,          /* Indices in a list, and windings in a polygon. */
    XPI_DSF_MAX_POOL_POINTS = 65535, /* In a 16-bit pool, since a range's end must fit too. */
    XPI_DSF_TEXTURED = 65535         /* The parameter of a .pol with texture coordinates. */
};

/* A terrain vertex at this height takes its height from the raster of that name. */
#define XPI_DSF_FROM_RASTER (-32768.0)
#define XPI_DSF_ELEVATION_RASTER "elevation"

XPI_INLINE bool xpi_dsf_is_from_raster(double height)
{
    return height > XPI_DSF_FROM_RASTER - 0.5 && height < XPI_DSF_FROM_RASTER + 0.5;
}

/* An atom's id. It is stored little-endian, so the file shows the letters reversed. */
#define XPI_DSF_ID(a, b, c, d) ((a) << 24 | (b) << 16 | (c) << 8 | (d))

enum {
    XPI_DSF_HEAD = XPI_DSF_ID('H', 'E', 'A', 'D'),
    XPI_DSF_PROP = XPI_DSF_ID('P', 'R', 'O', 'P'),
    XPI_DSF_DEFN = XPI_DSF_ID('D', 'E', 'F', 'N'),
    XPI_DSF_TERT = XPI_DSF_ID('T', 'E', 'R', 'T'),
    XPI_DSF_OBJT = XPI_DSF_ID('O', 'B', 'J', 'T'),
    XPI_DSF_POLY = XPI_DSF_ID('P', 'O', 'L', 'Y'),
    XPI_DSF_NETW = XPI_DSF_ID('N', 'E', 'T', 'W'),
    XPI_DSF_DEMN = XPI_DSF_ID('D', 'E', 'M', 'N'),
    XPI_DSF_GEOD = XPI_DSF_ID('G', 'E', 'O', 'D'),
    XPI_DSF_POOL = XPI_DSF_ID('P', 'O', 'O', 'L'),
    XPI_DSF_SCAL = XPI_DSF_ID('S', 'C', 'A', 'L'),
    XPI_DSF_PO32 = XPI_DSF_ID('P', 'O', '3', '2'),
    XPI_DSF_SC32 = XPI_DSF_ID('S', 'C', '3', '2'),
    XPI_DSF_CMDS = XPI_DSF_ID('C', 'M', 'D', 'S'),
    XPI_DSF_DEMS = XPI_DSF_ID('D', 'E', 'M', 'S'),
    XPI_DSF_DEMI = XPI_DSF_ID('D', 'E', 'M', 'I'),
    XPI_DSF_DEMD = XPI_DSF_ID('D', 'E', 'M', 'D')
};

/* The atom that holds a table of definitions. */
static inline uint32_t xpi_dsf_table_id(xpsc_dsf_table table)
{
    static const uint32_t ids[XPSC_DSF_TABLES] = {XPI_DSF_TERT, XPI_DSF_OBJT, XPI_DSF_POLY,
                                                  XPI_DSF_NETW, XPI_DSF_DEMN};
    return ids[table];
}

typedef enum xpi_dsf_opcode {
    XPI_OP_POOL = 1,
    XPI_OP_JUNCTION_OFFSET = 2, /* Added to the indices of roads, never to junction IDs. */
    XPI_OP_DEFINITION8 = 3,
    XPI_OP_DEFINITION16 = 4,
    XPI_OP_DEFINITION32 = 5,
    XPI_OP_SUBTYPE = 6,
    XPI_OP_OBJECT = 7,
    XPI_OP_OBJECT_RANGE = 8,
    XPI_OP_ROAD = 9,
    XPI_OP_ROAD_RANGE = 10,
    XPI_OP_ROAD32 = 11,
    XPI_OP_POLYGON = 12,
    XPI_OP_POLYGON_RANGE = 13,
    XPI_OP_NESTED = 14,
    XPI_OP_NESTED_RANGE = 15,
    XPI_OP_PATCH = 16,
    XPI_OP_PATCH_FLAGS = 17,
    XPI_OP_PATCH_FLAGS_LOD = 18,
    /* Each xpsc_dsf_primitive has three in a row: a list, a list across pools, a range. */
    XPI_OP_TRIANGLES = 23,
    XPI_OP_TRIANGLES_CROSS = 24,
    XPI_OP_TRIANGLES_RANGE = 25,
    XPI_OP_STRIP = 26,
    XPI_OP_STRIP_CROSS = 27,
    XPI_OP_STRIP_RANGE = 28,
    XPI_OP_FAN = 29,
    XPI_OP_FAN_CROSS = 30,
    XPI_OP_FAN_RANGE = 31,
    XPI_OP_COMMENT8 = 32,
    XPI_OP_COMMENT16 = 33,
    XPI_OP_COMMENT32 = 34
} xpi_dsf_opcode;

/* A comment of exactly six bytes is a u16 type and an i32 value. */
enum {
    XPI_DSF_SETTING_SIZE = 6,
    XPI_DSF_SETTING_FILTER = 1,
    XPI_DSF_SETTING_AGL = 2
};

/* The planes of a road pool. */
enum {
    XPI_ROAD_LON,
    XPI_ROAD_LAT,
    XPI_ROAD_ELEVATION,
    XPI_ROAD_ID,
    XPI_ROAD_PLANES
};

XPI_INLINE uint32_t xpi_load16(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8;
}

XPI_INLINE uint32_t xpi_load32(const uint8_t *bytes)
{
    return xpi_load16(bytes) | xpi_load16(bytes + 2) << 16;
}

XPI_INLINE float xpi_load_float(const uint8_t *bytes)
{
    uint32_t word = xpi_load32(bytes);
    float value;
    memcpy(&value, &word, sizeof value);
    return value;
}

/* Each store gives the end of what it wrote. */
XPI_INLINE uint8_t *xpi_store16(uint8_t *bytes, uint32_t word)
{
    bytes[0] = (uint8_t)word;
    bytes[1] = (uint8_t)(word >> 8);
    return bytes + 2;
}

XPI_INLINE uint8_t *xpi_store32(uint8_t *bytes, uint32_t word)
{
    return xpi_store16(xpi_store16(bytes, word), word >> 16);
}

XPI_INLINE uint8_t *xpi_store_word(uint8_t *bytes, uint32_t word, uint32_t bits)
{
    return bits == 16 ? xpi_store16(bytes, word) : xpi_store32(bytes, word);
}

XPI_INLINE uint8_t *xpi_store_float(uint8_t *bytes, float value)
{
    uint32_t word;
    memcpy(&word, &value, sizeof word);
    return xpi_store32(bytes, word);
}

/* The largest integer of a 16-bit or 32-bit plane. */
XPI_INLINE uint32_t xpi_dsf_raw_max(uint32_t bits)
{
    return bits == 16 ? UINT16_MAX : UINT32_MAX;
}

/* Multiplying by the reciprocal, in this order and unfused, is what gives DSFTool's last bit. */
XPI_INLINE double xpi_dsf_value(xpsc_dsf_scale scale, uint32_t bits, uint32_t raw)
{
    double reciprocal = bits == 16 ? 1.0 / UINT16_MAX : 1.0 / UINT32_MAX;
    if (scale.scale == 0)
        return raw;
    return ((double)raw * (double)scale.scale) * reciprocal + (double)scale.offset;
}

/* From one integer's value to the next. */
static inline double xpi_dsf_step(const xpsc_dsf_pool *pool, size_t plane)
{
    float scale = pool->scales[plane].scale;
    return scale == 0 ? 1 : (double)scale / xpi_dsf_raw_max(pool->bits);
}

/* The integer whose value is nearest to `value`. Gives false if the plane does not reach it. */
XPI_INLINE bool xpi_dsf_quantise(xpsc_dsf_scale scale, uint32_t bits, double value, uint32_t *raw)
{
    double most = xpi_dsf_raw_max(bits);
    double steps = scale.scale == 0 ? value : (value - (double)scale.offset) * most / scale.scale;
    if (!(steps >= -0.5 && steps < most + 0.5))
        return false;
    *raw = (uint32_t)(steps + 0.5);
    return true;
}

XPI_INLINE const xpsc_dsf_pool *xpi_dsf_pool_of(const xpsc_dsf_points *points, size_t index)
{
    return points->pools ? points->pools[index] : points->pool;
}

/* One value of a point, whether it has doubles or only integers. */
XPI_INLINE double xpi_dsf_point_value(const xpsc_dsf_points *points, size_t index, size_t plane)
{
    size_t at = index * points->planes + plane;
    if (points->values)
        return points->values[at];
    const xpsc_dsf_pool *pool = xpi_dsf_pool_of(points, index);
    return xpi_dsf_value(pool->scales[plane], pool->bits, points->raw[at]);
}

#endif
