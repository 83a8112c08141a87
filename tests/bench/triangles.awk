# The text of a mesh of `side` by `side` squares, as lists of triangles in patches of 50 by 50. If
# `uneven` is set, its inner vertices are moved and its diagonals chosen at random.
function moved(step) {
    return (step + (uneven && step % side ? (rand() - 0.5) * 0.4 : 0)) / side
}

function triangle(a, b, c) {
    print vertex[a] "\n" vertex[b] "\n" vertex[c]
}

BEGIN {
    srand(1)
    print "I\n800\nDSF2TEXT\nDIVISIONS 8\nHEIGHTS 0.03125 -500\nTERRAIN_DEF a.ter"
    print "PROPERTY sim/west 12\nPROPERTY sim/south 47\nPROPERTY sim/east 13\nPROPERTY sim/north 48"
    across = side + 1
    for (i = 0; i < across * across; i++) {
        x = moved(i % across)
        y = moved(int(i / across))
        vertex[i] = sprintf("PATCH_VERTEX %.9f %.9f %.2f %.4f %.4f", 12 + x, 47 + y,
            900 + 400 * sin(60 * x) * cos(80 * y), -0.3 * cos(60 * x) * cos(80 * y),
            -0.3 * sin(60 * x) * sin(80 * y))
    }
    for (south = 0; south < side; south += 50) {
        for (west = 0; west < side; west += 50) {
            print "BEGIN_PATCH 0 0 -1 1 5"
            for (row = south; row < south + 50 && row < side; row++) {
                print "BEGIN_PRIMITIVE 0"
                for (column = west; column < west + 50 && column < side; column++) {
                    i = row * across + column
                    other = uneven && rand() < 0.5
                    triangle(i, i + across, other ? i + 1 : i + across + 1)
                    triangle(other ? i + across : i, i + across + 1, i + 1)
                }
                print "END_PRIMITIVE"
            }
            print "END_PATCH"
        }
    }
}
