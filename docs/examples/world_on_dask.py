"""python world_on_dask.py FOLDER: add up the vertices and bytes of its scenery with Dask."""

import sys
from pathlib import Path

import dask.bag
import xpsc
from dask.distributed import Client

if __name__ == "__main__":
    folder = Path(sys.argv[1])
    files = [*folder.rglob("apt.dat"), *folder.rglob("*.dsf")]
    with Client(n_workers=2, dashboard_address=None):  # Or the address of a real cluster.
        total = dask.bag.from_sequence(files).map(xpsc.stats).sum().compute()
    print(total.vertices, total.legacy.bytes, total.vc.bytes)
