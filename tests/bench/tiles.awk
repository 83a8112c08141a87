# The text of a made-up tile with `count` items of one `kind`: objects, facades, polygons, roads or
# triangles. They stand in a grid, which `shift` degrees move north. Any shift raises terrain by 1 m.
function corner(word, east, north, more) {
    printf "%s %.9f %.9f%s\n", word, x + east * step, y + north * step, more
}

function polygon(definition, parameter, size) {
    printf "BEGIN_POLYGON %d %d 2\nBEGIN_WINDING\n", definition, parameter
    corner("POLYGON_POINT", 0, 0)
    corner("POLYGON_POINT", size, 0)
    corner("POLYGON_POINT", size, size)
    corner("POLYGON_POINT", 0, size)
    print "END_WINDING\nEND_POLYGON"
}

BEGIN {
    print "I\n800\nDSF2TEXT\nDIVISIONS 8"
    print "PROPERTY sim/west 12\nPROPERTY sim/south 47\nPROPERTY sim/east 13\nPROPERTY sim/north 48"
    mesh = kind == "triangles"
    print (mesh ? "TERRAIN_DEF a.ter" : "PROPERTY sim/overlay 1\nNETWORK_DEF lib/g10/roads.net")
    for (i = 0; i < 20; i++)
        printf "OBJECT_DEF lib/buildings/house_%d.obj\nPOLYGON_DEF lib/buildings/block_%d.%s\n", i, i,
            (kind == "facades" ? "fac" : "pol")
    side = int(sqrt(mesh ? count / 2 : count) + 0.999)
    step = (mesh ? 1 : 0.98) / side
    for (i = 0; i < (mesh ? side * side : count); i++) {
        column = i % side
        x = 12 + column * step + (mesh ? 0 : 0.01)
        y = 47 + int(i / side) * step + (mesh ? 0 : 0.01 + shift)
        if (kind == "objects") {
            corner("OBJECT " i % 20, 0, 0, " " i * 7 % 360)
        } else if (kind == "facades") {
            polygon(i % 20, 3 + i % 7, 0.3)
        } else if (kind == "polygons") {
            polygon(i % 20, i % 360, 1.2)
        } else if (kind == "roads") {
            junction = i + int(i / side) + 1
            corner("BEGIN_SEGMENT 0 20 " junction, 0, 0, " 0")
            corner("SHAPE_POINT", 0.5, 0.3, " 1")
            corner("END_SEGMENT " junction + 1, 1, 0, " 0")
        } else {
            print (column == 0 ? "BEGIN_PATCH 0 0 -1 1 5\n" : "") "BEGIN_PRIMITIVE 1"
            for (k = 0; k < 4; k++)
                corner("PATCH_VERTEX", int(k / 2), k % 2, " " 100 + (column + int(k / 2)) % 50 + (shift != 0) " 0 0")
            print "END_PRIMITIVE" (column == side - 1 ? "\nEND_PATCH" : "")
        }
    }
}
