import re

import pytest
from handwriting import ROOT

PAGES = [ROOT / "README.md", ROOT / "weights/README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_headings_and_definitions_that_exist(page):
    for text, target, heading in re.findall(
        r"\[([^\]]+)\]\((?!http|inkling:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")
    ):
        path = page.parent / (target or page.name)
        assert path.exists(), target
        if heading:
            assert re.search(rf"^#+ {heading.replace('-', '.+')}$", path.read_text("utf-8"), re.I | re.M), heading
        if text.startswith("`") and path.suffix == ".py":
            assert re.search(rf"(def|class) {text.strip('`')}\b", path.read_text("utf-8")), text


def test_the_python_examples_run(capsys):
    for code in re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.S):
        exec(code, {})
    xor, check, seven, accuracy = capsys.readouterr().out.splitlines()
    assert xor.endswith("epochs: [0. 1. 1. 0.]")
    assert check == "True"
    assert seven == "7"
    assert float(accuracy) > 0.99
