# Made-up map data over a hundred tiles, in no order: awk -v count=N.
function point(x, y) { return sprintf("[%.7f,%.7f]", x, y) }

function feature(properties, type, coordinates) {
    printf "%s{\"type\":\"Feature\",\"properties\":{%s},", i ? "," : "", properties
    printf "\"geometry\":{\"type\":\"%s\",\"coordinates\":%s}}\n", type, coordinates
}

function ring(x, y, radius, corners,    k, text) {
    for (k = 0; k <= corners; k++) {
        angle = 6.2831853 * (k % corners) / corners
        text = text (k ? "," : "") point(x + radius * cos(angle), y + radius * sin(angle))
    }
    return "[[" text "]]"
}

BEGIN {
    srand(1)
    print "{\"type\":\"FeatureCollection\",\"features\":["
    for (i = 0; i < count; i++) {
        x = 10.02 + 9.96 * rand()
        y = 40.02 + 9.96 * rand()
        if (i % 10 < 4)
            feature("\"definition\":\"house" i % 7 ".fac\",\"height\":8", "Polygon", ring(x, y, 0.0001, 4))
        else if (i % 10 < 7)
            feature("\"definition\":\"tree" i % 9 ".obj\",\"heading\":" i % 360, "Point", point(x, y))
        else if (i % 10 < 9)
            feature("\"kind\":\"road\"", "LineString",
                "[" point(x, y) "," point(x + 0.002, y + 0.001) "," point(x + 0.003, y + 0.004) "]")
        else
            feature("\"definition\":\"pines.for\"", "Polygon", ring(x, y, 0.005, 9))
    }
    print "]}"
}
