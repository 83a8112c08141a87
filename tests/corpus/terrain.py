"""Judge meshes with dsfref.py, which shares no code with xpsc.

terrain.py elevations TILE CSV   each row of `xpsc elevation --csv` agrees with a search of TILE
terrain.py triangles TILE OTHER  both have the same triangles in each patch, facing the same way
"""

import csv
import sys

import dsfref


def triangles(primitives):
    for kind, points in primitives:
        for i in range(0, len(points) - 2, 3 if kind == 0 else 1):
            a, b, c = points[i : i + 3]
            yield (
                (points[0], b, c) if kind == 2 else (b, a, c) if kind == 1 and i % 2 else (a, b, c)
            )


def patches(path):
    return [item for item in dsfref.read(dsfref.load(path)) if item[0] == "patch"]


def height(triangle, x, y):
    a, b, c = triangle
    area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
    if area == 0:
        return None
    u = ((x - a[0]) * (c[1] - a[1]) - (y - a[1]) * (c[0] - a[0])) / area
    v = ((b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0])) / area
    return a[2] + u * (b[2] - a[2]) + v * (c[2] - a[2]) if min(u, v, 1 - u - v) > -1e-9 else None


def check_elevations(tile, answers):
    with open(answers) as file:
        rows = [(float(x), float(y), z, []) for x, y, z in list(csv.reader(file))[1:]]
    for patch in patches(tile):
        xs, ys = ([point[axis] for _, points in patch[6] for point in points] for axis in (0, 1))
        west, east, south, north = min(xs), max(xs), min(ys), max(ys)
        near = [row for row in rows if west <= row[0] <= east and south <= row[1] <= north]
        for triangle in triangles(patch[6]) if near and patch[4] & 1 else ():
            for x, y, _, found in near:
                if (metres := height(triangle, x, y)) is not None:
                    found.append(metres)
    worst = 0
    for x, y, z, found in rows:
        assert bool(z) == bool(found), (x, y, z, found)
        worst = max(worst, abs(float(z) - max(found)) if found else 0)
    assert worst < 0.01, worst
    assert sum(bool(row[3]) for row in rows) > len(rows) / 2
    print(len(rows), "positions agree within", worst, "m")


def facing(patch):
    """Heights tell the test's vertices apart, and survive rounding."""
    corners = (tuple(round(point[2] * 8) for point in triangle) for triangle in triangles(patch[6]))
    return sorted(min((a, b, c), (b, c, a), (c, a, b)) for a, b, c in corners)


def check_triangles(tile, other):
    ours, theirs = (list(map(facing, patches(path))) for path in (tile, other))
    assert ours == theirs and ours[0]


{"elevations": check_elevations, "triangles": check_triangles}[sys.argv[1]](*sys.argv[2:])
