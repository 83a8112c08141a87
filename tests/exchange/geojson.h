/* GeoJSON, spelled briefly: in these strings ' stands for ". */
#ifndef XPSC_TESTS_EXCHANGE_GEOJSON_H
#define XPSC_TESTS_EXCHANGE_GEOJSON_H

#include "support/converting.h"

#define COLLECTION(features) "{'type':'FeatureCollection','features':[" features "]}"
#define FEATURE(properties, type, coordinates)                                                     \
    "{'type':'Feature','properties':{" properties "},'geometry':{'type':'" type                    \
    "','coordinates':" coordinates "}}"
#define LINE(properties, positions) FEATURE(properties, "LineString", "[" positions "]")
#define SQUARE(properties)                                                                         \
    FEATURE(properties, "Polygon",                                                                 \
            "[[[8.5,47.5],[8.5,47.501],[8.501,47.501],[8.501,47.5],[8.5,47.5]]]")

/* To free(). */
static inline char *json_of(const char *brief)
{
    char *json = replaced(brief, "", "");
    for (char *quote = json; (quote = strchr(quote, '\''));)
        *quote = '"';
    return json;
}

/* As converted(). */
static inline char *imported(const char *brief, xpsc_format format,
                             const xpsc_convert_options *options)
{
    char *json = json_of(brief), *result = converted(json, format, options);
    free(json);
    return result;
}

#endif
