"""Checks what the firmware printed against the `jali` command, which the variable JALI names.

The firmware prints a line for each call: `run PROGRAM STATUS KEY=VALUE...`, whose keys are
`cycles`, `interrupts`, and `in.NAME` and `out.NAME` with hex. Keys, ciphertexts and
signatures are printed once, as outputs. The last line is `end CALLS`.
"""

import json
import os
import re
import subprocess
import sys

CARRIED = {"encaps": ["pk"], "decaps": ["sk", "ct"], "sign": ["sk"], "verify": ["pk", "sig"]}


def check_call(
    program: str, status: str, fields: dict[str, str], made: dict[str, str]
) -> list[str]:
    """`made` has the fields of the calls before it."""
    command = [os.environ.get("JALI", "jali"), "run", program, "--json"]
    for name in CARRIED.get(program.rpartition("-")[2], ()):
        command += ["--in", f"{name}={made.get(f'out.{name}', '')}"]
    for key, value in fields.items():
        if key.startswith("in."):
            command += ["--in", f"{key.removeprefix('in.')}={value}"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode not in (0, 1):
        return [f"the command failed: {result.stderr.strip()}"]
    expected = json.loads(result.stdout)
    faults = [
        f"output '{name}' differs from the command's"
        for name, value in expected["outputs"].items()
        if fields.get(f"out.{name}") != value
    ]
    if status != expected["status"]:
        faults.append(f"its status is {status}, and the command's {expected['status']}")
    if fields.get("interrupts", "0") == "0":
        faults.append("no interrupt came")
    return faults


def report(text: str) -> str | None:
    """Prints a line for each call. Returns what is wrong, if anything."""
    calls = re.findall(r"(?m)^\s*run (\S+) (\S+) (.*)", text)
    failures = 0
    made: dict[str, str] = {}
    for program, status, rest in calls:
        fields = dict(re.findall(r"(\S+?)=(\S*)", rest))
        faults = check_call(program, status, fields, made)
        made |= fields
        failures += bool(faults)
        verdict = "; ".join(faults) or "the same bytes as the command"
        print(f"{program}: {status} after {fields.get('cycles')} processor cycles; {verdict}")
    print(f"{len(calls) - failures} passed, {failures} failed")
    if not calls or not re.search(rf"(?m)^\s*end {len(calls)}\s*$", text):
        return f"the firmware did not run to its end; it last printed {text[-200:]!r}"
    return "the firmware and the command disagree" if failures else None


if __name__ == "__main__":
    sys.exit(report(sys.stdin.buffer.read().decode("utf-8", "replace")))
