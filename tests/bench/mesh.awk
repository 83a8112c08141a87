# The text of a made-up base mesh: about 600,000 terrain vertices, 60,000 forests, 100,000 roads.
function vertex(column, row) {
    printf "PATCH_VERTEX %.9f %.9f %d 0 0\n", 12 + column / 550, 47 + row / 550,
        900 + 400 * sin(column / 9) * cos(row / 7)
}

BEGIN {
    srand(1)
    print "I\n800\nDSF2TEXT\nDIVISIONS 8"
    print "PROPERTY sim/west 12\nPROPERTY sim/south 47\nPROPERTY sim/east 13\nPROPERTY sim/north 48"
    print "TERRAIN_DEF a.ter\nPOLYGON_DEF a.for\nNETWORK_DEF lib/g10/roads.net"
    for (row = 0; row < 550; row++) {
        print "BEGIN_PATCH 0 0 -1 1 5"
        for (first = 0; first < 550; first += 10) {
            print "BEGIN_PRIMITIVE 1"
            for (column = first; column <= first + 10; column++) {
                vertex(column, row)
                vertex(column, row + 1)
            }
            print "END_PRIMITIVE"
        }
        print "END_PATCH"
    }
    for (item = 0; item < 160000; item++) {
        x = 12.01 + 0.98 * rand()
        y = 47.01 + 0.98 * rand()
        if (item < 60000) {
            print "BEGIN_POLYGON 0 255 2\nBEGIN_WINDING"
            for (i = 0; i < 10; i++)
                printf "POLYGON_POINT %.9f %.9f\n", x + cos(i * 0.628) / 999, y + sin(i * 0.628) / 999
            print "END_WINDING\nEND_POLYGON"
        } else {
            printf "BEGIN_SEGMENT 0 20 %d %.9f %.9f 0\n", 2 * (item - 60000) + 1, x, y
            for (i = 1; i <= 3; i++)
                printf "SHAPE_POINT %.9f %.9f %d\n", x + i / 999, y + rand() / 999, i < 3
            printf "END_SEGMENT %d %.9f %.9f 0\n", 2 * (item - 60000) + 2, x + 0.004, y
        }
    }
}
