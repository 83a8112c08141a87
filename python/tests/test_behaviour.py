"""Errors, warnings, threads and interruptions."""

import gc
import io
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import xpsc

ODD = b"I\n1200\n1 0 0 0 A B\n" + b"7777 what\n" * 30 + b"99\n"


def test_an_error_says_where_and_what_to_do():
    Path("bad.dat").write_bytes(b"I\n1200\n1 0 0 0 A B\n120\n111 1 x\n99\n")
    with pytest.raises(xpsc.DataError) as raised:
        xpsc.migrate("bad.dat", "out.dat", to="vc")
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.code, error.file, error.line) == ("bad-number", "bad.dat", 5)
    assert str(error).startswith("bad.dat:5:") and error.remedy in str(error)
    assert not Path("out.dat").exists()


def test_a_missing_file_is_both_kinds_of_error():
    with pytest.raises(FileNotFoundError, match="nowhere.dat") as raised:
        xpsc.stats("nowhere.dat")
    assert isinstance(pickle.loads(pickle.dumps(raised.value)), xpsc.Error)


def test_warnings_point_at_the_caller():
    with pytest.warns(xpsc.SceneryWarning) as caught:
        assert xpsc.info(ODD).unknown_rows == 30
    assert 1 <= len(caught) <= 10
    first = caught[0]
    assert (first.message.code, first.message.line, first.filename) == ("unknown-row", 4, __file__)


def test_a_warning_that_is_made_an_error_leaves_no_file():
    with pytest.raises(xpsc.SceneryWarning):
        xpsc.migrate(ODD, "out.dat", to="vc")
    with pytest.raises(xpsc.Error, match="unknown-row"):
        xpsc.migrate(ODD, "out.dat", to="vc", strict=True)
    assert sorted(os.listdir()) == ["apt.dat", "tile.dsf"]


@pytest.mark.parametrize(
    "call",
    [
        lambda: xpsc.info(None),
        lambda: xpsc.info(7),
        lambda: xpsc.info("apt\0.dat"),
        lambda: xpsc.info(io.StringIO("I\n1200\n99\n")),
        lambda: xpsc.info("apt.dat", colour="red"),
        lambda: xpsc.info("apt.dat", limits={"line": 0}),
        lambda: xpsc.migrate("apt.dat", to="splines"),
        lambda: xpsc.migrate(b"", to="vc", in_place=True),
        lambda: xpsc.convert("apt.dat", "picture.png"),
        lambda: xpsc.extract("apt.dat", airports=[None]),
        lambda: xpsc.merge([]),
        lambda: xpsc.read_features("apt.dat", kinds="castle"),
        lambda: xpsc.Row("runway", colour=1),
        lambda: xpsc.Row("castle"),
        lambda: xpsc.Path([(0, 0), (1, 1, 0, True), (2, 2)]),
        lambda: xpsc.Path([(0, 0), (1, 1)]).flatten(-1),
        lambda: xpsc.Path([(0, 0), (1, 1)]).part(
            xpsc.Place(0, 0, (0, 0)), xpsc.Place(99, 0, (0, 0))
        ),
        lambda: xpsc.Document("apt.dat").move_vertex(0, 0, (0, 0)),
        lambda: xpsc.Document("apt.dat").append(None),
    ],
)
def test_a_bad_argument_is_refused(call):
    with pytest.raises((TypeError, ValueError)):
        call()


class Oops(Exception):
    pass


class Failing:
    def read(self, size):
        raise Oops

    def write(self, data):
        raise Oops


def fail(*arguments):
    raise Oops


def test_a_callback_may_raise(many):
    with pytest.raises(Oops):
        xpsc.info(Failing())
    with pytest.raises(Oops):
        xpsc.migrate(many, Failing(), to="vc", jobs=2)
    with pytest.raises(Oops):
        xpsc.migrate(many, "out.dat", to="vc", progress=fail)
    assert sorted(os.listdir()) == ["apt.dat", many, "tile.dsf"]


def test_a_callback_cannot_close_its_reader(many):
    readers = []
    readers.append(xpsc.read_features(many, progress=lambda *_: readers and readers[0].close()))
    with pytest.raises(RuntimeError, match="callback"):
        list(readers[0])


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_stops_a_call_and_leaves_nothing(many, jobs):
    """No Python code runs in the call, so it must let go of the GIL and look for signals."""
    Path("out").mkdir()
    begun = queue.SimpleQueue()
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.

    def interrupt():
        begun.get()
        signal.raise_signal(signal.SIGINT)

    thread = threading.Thread(target=interrupt)
    thread.start()
    with pytest.raises(KeyboardInterrupt):
        xpsc.convert(many, "out/many.geojson", tolerance=0.001, jobs=jobs, progress=begun.put)
    thread.join()
    assert os.listdir("out") == []


def test_progress_rises(many):
    told = []
    xpsc.stats(many, progress=lambda *facts: told.append(facts))
    assert len(told) > 1 and told == sorted(told)
    assert {(name, total) for name, _, total in told} == {(many, os.path.getsize(many))}


def test_items_outlive_their_reader():
    with xpsc.read_features("apt.dat") as features, xpsc.read_airports("apt.dat") as airports:
        kept, airport = list(features), next(airports)
    with pytest.raises(ValueError, match="closed"):
        next(features)
    del features, airports
    gc.collect()
    assert kept == list(xpsc.read_features("apt.dat"))
    assert airport.runways[0].width > 0


def test_threads_may_share_a_reader(many):
    reader = xpsc.read_airports(many)
    with ThreadPoolExecutor(4) as pool:
        shares = pool.map(lambda _: [(a.id, len(a.runways)) for a in reader], range(4))
        found = sorted(each for share in shares for each in share)
    assert found == sorted((f"X{number}", 1) for number in range(3000))


def test_import_loads_no_extra():
    script = "import sys, xpsc; print({'numpy', 'geopandas', 'shapely'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"set()"


def test_every_class_and_function_is_documented():
    public = [getattr(xpsc, name) for name in xpsc.__all__]
    assert [each for each in public if callable(each) and not each.__doc__] == []


def test_the_stubs_describe_the_module():
    stubtest = pytest.importorskip("mypy.stubtest")
    assert stubtest.test_stubs(stubtest.parse_options(["xpsc._core", "--concise"])) == 0
