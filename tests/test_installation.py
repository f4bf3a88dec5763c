import os
import shutil
import subprocess
import sys
import tomllib

import pytest
from handwriting import ROOT
from packaging.requirements import Requirement

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
WHEEL = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]
SCRIPT = """
import re, network
from network.resources import DOCS, linked_file

print(network.__file__)
print(network.read([[(0, 0), (60, 0), (25, 100)]]).text, len(network.load_mnist("test")[1]))
page = DOCS / "how-it-works.md"
links = re.findall(r"\\((\\.\\./(?:network|assets|weights)/[^)#]+)", page.read_text("utf-8"))
print({linked_file(page, link).is_file() for link in links})
"""


def test_an_installation_works_beside_a_students_own_files(tmp_path):
    site, homework = tmp_path / "site-packages", tmp_path / "homework"
    for folder in WHEEL["only-include"]:
        shutil.copytree(ROOT / folder, site / WHEEL["sources"].get(folder, folder))
    assert sorted(each.name for each in site.iterdir()) == ["gui", "network"]
    for name in ("weights.py", "main.py", "assets/__init__.py", "docs/__init__.py"):
        (homework / name).parent.mkdir(exist_ok=True)
        (homework / name).write_text("raise SystemExit('this is homework')")

    environment = os.environ | {"PYTHONPATH": str(site)}
    done = subprocess.run([sys.executable, "-c", SCRIPT], cwd=homework, env=environment, capture_output=True, text=True)
    assert done.stdout.splitlines() == [str(site / "network" / "__init__.py"), "7 10000", "{True}"], done.stderr


@pytest.mark.parametrize(
    ("system", "python", "has_a_wheel"),
    [
        ("darwin", "3.14", "6.11.3"),
        ("darwin", "3.15", "6.12.1"),
        ("linux", "3.15", "6.12.1"),
        ("win32", "3.11", "6.12.1"),
    ],
)
def test_each_system_is_asked_for_a_qt_that_it_can_have(system, python, has_a_wheel):
    machine = {"sys_platform": system, "python_version": python}
    requirements = [Requirement(each) for each in PROJECT["project"]["dependencies"] if each.startswith("pyside6")]
    (wanted,) = [each for each in requirements if each.marker.evaluate(machine)]
    assert has_a_wheel in wanted.specifier
