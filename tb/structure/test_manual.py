"""What the manual points at exists, and its index and drawings are complete."""

import hashlib
import re
from pathlib import Path

import pytest
from test_layering import ROOT, ROWS, folders

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
# Folders of the first release's top level: a path that starts with one is out of date.
MOVED = {"driver", "formal", "fpga", "reference", "runtime", "soc", "stress", "tests"}
# Headers are named as C++ includes them.
INCLUDE_ROOTS = ["host", "tools"]


def prose(page):
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text("utf-8"))


def links(page):
    found = re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page)))
    return [link.partition("#")[::2] for link in found if "://" not in link]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    def leads_somewhere(path, anchor):
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors(target))

    return ["#".join(filter(None, link)) for link in links(page) if not leads_somewhere(*link)]


def missing_paths(page):
    """Of the paths from the project's root, in prose or in code."""

    def exists(path):
        roots = ["", *INCLUDE_ROOTS] if path.endswith(".hpp") else [""]
        pattern = re.sub(r"\b[A-Z]{3,}(?=/|\.(?!md))", "*", path)  # as in firmware/SCHEME/
        return any(any((ROOT / root).glob(pattern)) for root in roots)

    tops = "|".join(MOVED | {folder.name for folder in folders(ROOT)})
    paths = re.findall(rf"(?<![\w./-])(?:{tops})/[\w./*-]*", page.read_text("utf-8"))
    in_links = {path for path, _ in links(page)}
    return [path for path in paths if path not in in_links and not exists(path.rstrip("."))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_and_paths_lead_somewhere(page):
    assert broken_links(page) == []
    assert missing_paths(page) == []


def test_planted_mistakes_are_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# The `jali` command\n"
        "[a](#the-jali-command) [b](page.md#nowhere) ![c](absent.svg) [`d`](#d)\n"
        "`rtl/jali.f`, `rtl/absent.sv`, `driver/`, `runtime/runner.hpp`, `isa/*.toml`.\n"
        "```sh\ncat tb/absent\n```\n"
    )
    assert broken_links(page) == ["page.md#nowhere", "absent.svg", "d"]
    assert missing_paths(page) == ["rtl/absent.sv", "driver/", "tb/absent"]


def linked_from(*pages):
    return {(page.parent / path).resolve() for page in pages for path, _ in links(page)}


def test_the_index_has_every_page():
    index = ROOT / "docs/README.md"
    assert {*ROOT.glob("docs/**/*.md")} - linked_from(index) == {index}


def test_every_picture_is_shown():
    assert {*ROOT.glob("docs/images/*")} - linked_from(*PAGES) == set()


def test_the_map_has_the_layers_in_order():
    table = prose(ROOT / "docs/develop/source.md").split("## Folders")[1].split("##")[0]
    cells = re.findall(r"(?m)^\| (`.*?) \|", table)
    assert [re.findall(r"`(.*?)/`", cell) for cell in cells] == ROWS


@pytest.mark.parametrize("source", sorted(ROOT.glob("docs/drawings/*")), ids=lambda path: path.name)
def test_drawing_is_current(source):
    picture = Path(ROOT, "docs/images", source.name).with_suffix(".svg").read_text("utf-8")
    assert hashlib.sha256(source.read_bytes()).hexdigest() in picture, "run ./dev draw"


def test_the_drawing_of_the_pipeline_has_its_stages():
    package = (ROOT / "rtl/arith/jali_arith_pkg.sv").read_text("utf-8")
    drawn = re.findall(r"<b>(\w+)</b>", (ROOT / "docs/drawings/butterfly.dot").read_text("utf-8"))
    assert drawn == re.findall(r"localparam .* Stage(\w+) =", package)
