"""gis.py EDIT... < IN > OUT: edit GeoJSON as people do in a GIS.

Each EDIT is a call of one of the functions below, such as "move(0.001, 0)". They apply in turn.
"""

import json
import math
import sys

FLATNESS = 0.00669438  # The square of the Earth's eccentricity.
DEPTHS = {
    "Point": 0,
    "MultiPoint": 1,
    "LineString": 1,
    "MultiLineString": 2,
    "Polygon": 2,
    "MultiPolygon": 3,
}


def descend(value, depth, change):
    return [descend(item, depth - 1, change) for item in value] if depth else change(value)


class Layer:
    def __init__(self, features):
        self.features = features
        self.chosen = features

    def geometries(self):
        return [feature["geometry"] for feature in self.chosen if feature["geometry"]]

    def points(self, change):
        """Replace each position by change(x, y)."""
        for shape in self.geometries():
            shape["coordinates"] = descend(
                shape["coordinates"], DEPTHS[shape["type"]], lambda at: [*change(*at[:2]), *at[2:]]
            )

    def rings(self, change):
        """Replace each ring, without its repeated point, by change(ring)."""

        def closed(ring):
            ring = change(ring[:-1])
            return ring + ring[:1]

        for shape in self.geometries():
            if shape["type"].endswith("Polygon"):
                shape["coordinates"] = descend(
                    shape["coordinates"], DEPTHS[shape["type"]] - 1, closed
                )

    def select(self, **wanted):
        """Later edits apply only to the features that have these properties."""
        self.chosen = [
            feature for feature in self.features if wanted.items() <= feature["properties"].items()
        ]
        assert self.chosen, f"no feature has {wanted}"

    def move(self, east, north):
        self.points(lambda x, y: (x + east, y + north))

    def turn(self, degrees, about_x, about_y):
        latitude, angle = math.radians(about_y), math.radians(degrees)
        squeeze = math.cos(latitude) * (1 - FLATNESS * math.sin(latitude) ** 2) / (1 - FLATNESS)

        def turned(x, y):
            at = complex((x - about_x) * squeeze, y - about_y) * complex(
                math.cos(angle), math.sin(angle)
            )
            return about_x + at.real / squeeze, about_y + at.imag

        self.points(turned)

    def decimals(self, count):
        self.points(lambda x, y: (round(x, count), round(y, count)))

    def drag(self, index, east, north):
        """Move one point of each ring."""
        self.rings(
            lambda ring: [
                [x + east, y + north] if i == index else [x, y] for i, (x, y) in enumerate(ring)
            ]
        )

    def rewind(self):
        self.rings(lambda ring: ring[:1] + ring[:0:-1])

    def restart(self):
        self.rings(lambda ring: ring[1:] + ring[:1])

    def shuffle(self):
        """Backwards, and then by the type of geometry."""
        self.features.reverse()
        self.features.sort(key=lambda feature: (feature["geometry"] or {}).get("type", "none"))

    def delete(self):
        self.features[:] = [feature for feature in self.features if feature not in self.chosen]

    def drop(self, *keys):
        for feature in self.chosen:
            for key in keys:
                feature["properties"].pop(key, None)

    def put(self, **values):
        for feature in self.chosen:
            feature["properties"].update(values)

    def text(self):
        return json.dumps({"type": "FeatureCollection", "features": self.features})


if __name__ == "__main__":
    layer = Layer(json.load(sys.stdin)["features"])
    for edit in sys.argv[1:]:
        eval("layer." + edit)
    print(layer.text())
