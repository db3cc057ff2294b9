import json
from xml.etree import ElementTree

import pytest
from harness import refused, succeeds


def test_a_shard_runs_its_share_and_writes_junit():
    options = ["--seed", 20, "--programs", 5, "--shard", "2/3", "--junit", "out.xml", "--json"]
    report = json.loads(succeeds("stress", *options))
    assert (report["passed"], report["failed"]) == (2, 0)
    suite = ElementTree.parse("out.xml").getroot()
    assert [case.get("name") for case in suite] == ["seed 21", "seed 24"]
    assert (suite.get("tests"), suite.get("failures")) == ("2", "0")


@pytest.mark.parametrize("shard", ["0/2", "3/2", "1", "1/", "/2", "1/2/3", "a/b", "1/99999999999"])
def test_a_bad_shard_is_named(shard):
    assert f"not '{shard}'" in refused("stress", "--shard", shard, "--junit", "out.xml")


def test_no_shard_is_empty():
    assert "too few" in refused("stress", "--programs", 2, "--shard", "1/3")
