"""meaning_trips.py CORPUS XPSC...: every intact tile means the same after each way through xpsc.

The judge is meaning.py, from the folder "tools" beside the corpus. It shares no code with xpsc.
"""

import collections
import functools
import itertools
import json
import math
import pathlib
import subprocess
import sys

from gis import Layer

corpus, command = pathlib.Path(sys.argv[1]), sys.argv[2:]
sys.path.append(str(corpus.parent / "tools"))
from meaning import meaning  # noqa: E402

METRE = 1 / 111_320  # In degrees of latitude.
BOUNDS = ("sim/west", "sim/south", "sim/east", "sim/north")


def xpsc(*arguments):
    subprocess.run(
        [*command, *map(str, arguments), "--force", "--quiet"],
        check=True,
        capture_output=True,
        text=True,
    )


@functools.cache
def meaning_of(data):
    pathlib.Path("judged.dsf").write_bytes(data)
    return meaning("judged.dsf")


def features_of(path):
    return json.loads(pathlib.Path(path).read_bytes())["features"]


def imported(features):
    pathlib.Path("edited.geojson").write_text(Layer(features).text())
    xpsc("convert", "edited.geojson", "-o", "back.dsf")


def through_gdal(layers):
    """Each layer as it comes out of one run of ogr2ogr, which is slow to start."""
    for number, features in enumerate(layers):
        Layer(features).put(tile=number)
    pathlib.Path("all.geojson").write_text(
        Layer([feature for layer in layers for feature in layer]).text()
    )
    subprocess.run(
        [
            "ogr2ogr",
            "-noNativeData",
            "-spat",
            "-180",
            "-90",
            "180",
            "90",
            "clipped.geojson",
            "all.geojson",
        ],
        check=True,
    )
    clipped = [[] for _ in layers]
    for feature in features_of("clipped.geojson"):
        clipped[feature["properties"].pop("tile")].append(feature)
    return clipped


def exclusions(features):
    return [
        feature["properties"]["value"]
        for feature in features
        if feature["properties"]["kind"] == "exclusion"
    ]


def is_moved(before, after, east):
    """Whether the exclusions of the second tile's text lie `east` of those of the first."""

    def boxes(values):
        return sorted([float(side) for side in value.split(";")[0].split("/")] for value in values)

    return len(before) == len(after) and all(
        abs(new - old - step) < 1e-6
        for pair in zip(boxes(before), boxes(after), strict=True)
        for old, new, step in zip(*pair, (east, 0, east, 0), strict=True)
    )


def without_boxes(found):
    counts = collections.Counter()
    for key, count in found.items():
        counts[key[:1] if key[0].startswith("sim/exclude_") else key] += count
    return counts


def by_geojson(tile):
    xpsc("convert", tile.exported, "-o", "back.dsf")


def by_gdal(tile):
    if tile.clipped:
        imported(tile.clipped)
    else:  # It has nothing that lies anywhere.
        xpsc("convert", tile.empty(), "-o", "back.dsf")


def by_moving(tile):
    east = METRE / math.cos(math.radians(float(tile.bounds["sim/south"])))
    Layer(tile.features).move(east, 0)
    imported(tile.features)
    properties = (
        pathlib.Path("back.dsf").read_bytes().split(b"NFED")[0].decode("latin-1").split("\0")
    )
    after = [value for key, value in itertools.pairwise(properties) if "sim/exclude_" in key]
    if not is_moved(exclusions(tile.features), after, east):
        raise ValueError("its exclusions have not moved with it")


def by_svg(tile):
    xpsc("convert", tile.path, "-o", "trip.svg")
    xpsc("convert", "trip.svg", "-o", "back.dsf")


def by_optimizing(tile):
    xpsc("optimize", tile.path, "--compress", "none", "-o", "back.dsf")


def by_merging(tile):
    xpsc("merge", tile.path, tile.empty(), "--compress", "none", "-o", "back.dsf")


class Tile:
    def __init__(self, path):
        self.path, self.exported = path, f"{path.stem}.geojson"
        self.meaning = meaning_of(path.read_bytes())
        xpsc("convert", path, "-o", self.exported)
        self.features = features_of(self.exported)
        properties = (feature["properties"] for feature in self.features)
        self.bounds = {
            each["key"]: each["value"] for each in properties if each.get("key") in BOUNDS
        }

    def empty(self):
        lines = [f"PROPERTY {key} {value}" for key, value in self.bounds.items()]
        pathlib.Path("empty.txt").write_text(
            "\n".join(["I", "800", "DSF2TEXT", *lines, "PROPERTY sim/overlay 1", ""])
        )
        xpsc("convert", "empty.txt", "-o", "empty.dsf")
        return "empty.dsf"


def fault(way, tile):
    try:
        way(tile)
    except (subprocess.CalledProcessError, ValueError) as error:
        return getattr(error, "stderr", error)
    before, after = tile.meaning, meaning_of(pathlib.Path("back.dsf").read_bytes())
    if way is by_moving:
        before, after = without_boxes(before), without_boxes(after)
    return (
        None
        if before == after
        else f"lost {list(before - after)[:2]}, gained {list(after - before)[:2]}"
    )


def main():
    tiles = [Tile(path) for path in sorted(corpus.glob("dsf/*.dsf")) if "damaged" not in path.name]
    for tile, clipped in zip(tiles, through_gdal([tile.features for tile in tiles]), strict=True):
        tile.clipped = clipped
    failed = not tiles
    for way in by_geojson, by_gdal, by_moving, by_svg, by_optimizing, by_merging:
        faults = [f"  {tile.path.name}: {found}" for tile in tiles if (found := fault(way, tile))]
        print(
            f"{way.__name__}: {len(tiles) - len(faults)} of {len(tiles)} tiles mean the same",
            *faults[:3],
            sep="\n",
        )
        failed |= bool(faults)
    return failed


sys.exit(main())
