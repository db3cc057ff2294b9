"""`jali kat`, on the model, on every answer file in the folder that JALI_VECTORS names."""

import gzip
import json
import os
import re
from pathlib import Path

import pytest
from harness import jali

FOLDER = os.environ.get("JALI_VECTORS")
# Monte Carlo chains are not run, and a regenerated file holds only operands. SLH-DSA's files would
# take ten minutes.
OTHERS = re.compile(r"Monte|regenerated")


def answer_files():
    if not FOLDER:
        return [pytest.param(None, marks=pytest.mark.skip(reason="JALI_VECTORS is not set"))]
    found = [
        str(path.relative_to(FOLDER))
        for scheme in ["ml-kem", "ml-dsa", "falcon", "ntru", "sha3"]
        for path in Path(FOLDER, scheme).rglob("*")
        if re.search(r"(\.rsp|\.jsonl|prompt\.json|internalProjection\.json)(\.gz)?$", path.name)
    ]
    assert found, f"{FOLDER} has no answer file"
    return sorted(name for name in found if not OTHERS.search(name))


def can_run(group, test):
    whole_bytes = test.get("len", 0) % 8 == test.get("outLen", 0) % 8 == 0
    return whole_bytes and group["testType"] not in ("MCT", "LDT")


def expected_tally(path):
    data = path.read_bytes()
    text = (gzip.decompress(data) if path.suffix == ".gz" else data).decode()
    if ".rsp" in path.suffixes:
        runs = [True] * len(re.findall(r"(?m)^(count|COUNT|Len) =", text))
    elif ".jsonl" in path.suffixes:
        runs = [True] * len(text.splitlines())
    else:
        groups = json.loads(text)["testGroups"]
        runs = [can_run(group, test) for group in groups for test in group["tests"]]
    return {"passed": runs.count(True), "failed": 0, "skipped": runs.count(False)}


@pytest.mark.parametrize("name", answer_files())
def test_every_case_passes(name):
    path = Path(FOLDER, name)
    result = jali("kat", path, "--json")
    assert result.returncode == 0, result.stderr
    assert json.loads(result.stdout) == expected_tally(path)
