"""`jali inject`, and the example that locks a key."""

import json
import shlex
import subprocess
from pathlib import Path

import pytest
from dilithium_py.ml_dsa import ML_DSA_65
from harness import JALI, jali, refused, write

OUTCOMES = ["masked", "alert", "refused", "hung", "other", "harmful"]
GUESS = """\
.input key, 8, secret
.input guess, 8
    compare key, guess
    bfail refuse
    halt ok
refuse:
    halt invalid
"""


def inject(*arguments):
    result = jali("inject", *arguments, "--json")
    report = json.loads(result.stdout)
    assert result.returncode == (report["harmful"] > 0), result.stderr
    assert sum(report[outcome] for outcome in OUTCOMES) == report["runs"]
    assert len(report["harmful_runs"]) == report["harmful"]
    return report


def test_a_harmful_run_comes_with_the_command_that_repeats_it():
    report = inject(write("it's $HOME.s", GUESS), "--window", 4, "--seed", 7)
    assert report["runs"] == 4 * report["bits"]["control"]
    [first, *_] = report["harmful_runs"]
    assert first["harm"] == "accepts what is invalid"
    assert inject(*shlex.split(first["command"])[2:])["harmful_runs"] == [first]


@pytest.mark.parametrize("options", [[], ["--double"], ["--window", 9]])
def test_shards_and_threads_share_out_the_same_runs(options):
    campaign = [write("guess.s", GUESS), "--runs", 301, *options]
    whole = inject(*campaign)
    shards = [inject(*campaign, "--shard", f"{i}/2", "--jobs", 2) for i in (1, 2)]
    assert whole["masked"] < whole["runs"] == 301
    assert all(whole[key] == shards[0][key] + shards[1][key] for key in OUTCOMES)


@pytest.mark.parametrize(
    ("program", "flip", "harm"),
    [
        ("ml-kem-512-decaps", "u_core.u_codec.u_mover.keeps_q:0", "releases the true secret"),
        ("ml-dsa-44-verify", "u_core.u_controller.flag_q:0", "accepts what is invalid"),
        ("ml-dsa-44-sign", "u_core.u_codec.u_hint_packer.listed_q:6", "no fault-free attempt"),
    ],
)
def test_each_kind_of_harm_is_known(program, flip, harm):
    cycles = inject(program, "--flip", f"{flip}@0")["cycles"]
    runs = (inject(program, "--flip", f"{flip}@{cycles - back}") for back in range(10, 30))
    assert any(harm in run["harm"] for report in runs for run in report["harmful_runs"])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--flip", "nothing:0@1"], "names no bit"),
        (["--flip", "u_core.u_controller.flag_q:1@1"], "names no bit"),
        (["--flip", "u_core.u_controller.flag_q:0@9999"], "a cycle from 0 to"),
        (["--flip", "u_core.u_controller.flag_q:0"], "a cycle from 0 to"),
        (["--runs", 1, "--shard", "1/2"], "this one has 0"),
        (["--in", "key=random", "--in", "guess=random"], "could not be repeated"),
        (["--window", 3, "--double"], "needs --runs"),
        (["--max-cycles", 1], "below the run's own"),
    ],
)
def test_wrong_usage_is_named(options, message):
    assert message in refused("inject", write("guess.s", GUESS), *options)


def test_a_program_that_traps_is_refused():
    assert "halt without a fault" in refused("inject", write("trap.s", "set r1, 900\nret r1\n"))


def test_the_locked_signer_signs():
    signer = Path(JALI).with_name("locked-signer")
    lines = subprocess.check_output([signer, "carved"], text=True).splitlines()
    pk, sig = (bytes.fromhex(line.split()[1]) for line in lines)
    assert ML_DSA_65.verify(pk, b"carved", sig)
