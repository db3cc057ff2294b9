"""Results of the slow measurements. They are checked in, so that the page is quick to rebuild."""

import hashlib
import json
import sys
from typing import Any

from targets.fpga.yosys import ROOT, sources

Record = dict[str, Any]
FOLDER = ROOT / "targets/fpga/measured"


def rtl_digest() -> str:
    text = b"".join((ROOT / path).read_bytes() for path in sources())
    return hashlib.sha256(text).hexdigest()[:16]


def load(name: str) -> Record:
    record: Record = json.loads((FOLDER / f"{name}.json").read_text("utf-8"))
    return record


def save(name: str, record: Record) -> None:
    path = FOLDER / f"{name}.json"
    draft = path.with_suffix(".new")
    draft.write_text(json.dumps(record, indent=1) + "\n", "utf-8")
    draft.replace(path)
    print(f"==> wrote {path.relative_to(ROOT)}, which `./dev figures` reads", file=sys.stderr)
