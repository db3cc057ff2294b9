"""Results of the slow measurements. They are checked in, so that the page is quick to rebuild."""

import hashlib
import json
import re
import sys
from pathlib import Path
from typing import Any

from targets.fpga.yosys import ROOT, STANDARD, sources

Record = dict[str, Any]
FOLDER = ROOT / "targets/fpga/measured"


def rtl_digest(build: str = STANDARD) -> str:
    """Of what synthesis sees: comments, layout and assertions leave a record current."""
    text = "".join((ROOT / path).read_text("utf-8") for path in sources(build))
    words = re.sub(r"//.*|`ifndef SYNTHESIS(?s:.*?)`(?:else|endif)|`endif", "", text).split()
    return hashlib.sha256(" ".join(words).encode()).hexdigest()[:16]


def name_for(flow: str, build: str) -> str:
    return flow if build == STANDARD else f"{build}-{flow}"


def path_of(name: str) -> Path:
    return FOLDER / f"{name}.json"


def load(name: str) -> Record:
    record: Record = json.loads(path_of(name).read_text("utf-8"))
    return record


def save(name: str, record: Record) -> None:
    path = path_of(name)
    draft = path.with_suffix(".new")
    draft.write_text(json.dumps(record, indent=1) + "\n", "utf-8")
    draft.replace(path)
    print(f"==> wrote {path.relative_to(ROOT)}, which `./dev figures` reads", file=sys.stderr)
