"""The examples of the manual run, and print what it says."""

import doctest
import re
import shutil
import subprocess
import sys

import pytest
import xpsc


def test_the_page(root, pack):
    pytest.importorskip("geopandas")
    shutil.copytree(pack, "X-Plane 12/Custom Scenery/Field")
    text = (root / "docs/python.md").read_text().replace("```\n", "\n")
    examples = doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples)
    assert tried and not failed


def test_the_readme(root, capsys):
    [lines] = re.findall(r"```python\n(.*?)```", (root / "README.md").read_text(), re.DOTALL)
    exec(lines, {})
    assert capsys.readouterr().out.startswith("XPSC ")
    assert xpsc.info("apt.vc.dat").encoding == "vc"


def test_dask_gets_the_totals_of_the_command(root, pack, command):
    pytest.importorskip("distributed")
    shutil.copytree(pack, "Field/Second")
    script = root / "docs/examples/world_on_dask.py"
    printed = subprocess.check_output([sys.executable, script, pack], text=True)
    total = command("stats", pack, "--json")["total"]
    assert total["dsf_files"] == 2
    assert printed == f"{total['vertices']} {total['legacy']['bytes']} {total['vc']['bytes']}\n"
