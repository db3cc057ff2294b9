"""docs/integrate/python.md as written, and the types as declared."""

import ast
import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import jali

ROOT = Path(__file__).resolve().parents[3]
TEXT = (ROOT / "docs/integrate/python.md").read_text()


def test_examples():
    shutil.copytree(ROOT / "examples", "examples")
    session = "\n".join(re.findall(r"```pycon\n(.*?)```", TEXT, re.DOTALL))
    examples = doctest.DocTestParser().get_doctest(session, {}, "python.md", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert (failed, tried) == (0, TEXT.count("\n>>> "))


def test_every_public_name_is_there():
    classes = [each for each in map(jali.__dict__.get, jali.__all__) if isinstance(each, type)]
    inherited = {*dir(Exception), *dir(tuple)}
    members = {name for each in classes for name in dir(each) if not name.startswith("_")}
    for name in {*jali.__all__, *members - inherited}:
        assert re.search(rf"`[^`\n]*\b{name}\b[^`\n]*`", TEXT), name


def test_the_stub_matches_the_module():
    # pybind11 gives each class a metaclass that no stub can name, and an __init__ that refuses.
    allowed = ["Program", "Request", "CoreChoice", "Session", "Stepper", "ResidentKey"]
    allowed.append("Program.__init__")
    Path("allowed").write_text("".join(f"jali._native.{name}\n" for name in allowed))
    result = subprocess.run(
        [sys.executable, "-B", "-m", "mypy.stubtest", "jali._native", "--allowlist=allowed"],
        env=os.environ | {"MYPYPATH": str(ROOT / "host/python")},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr


def test_the_stub_counts_arguments_as_the_module_does():
    """stubtest cannot, as pybind11 gives a signature only as a docstring."""

    def functions(body, owner):
        for node in body:
            if isinstance(node, ast.ClassDef):
                yield from functions(node.body, getattr(owner, node.name))
            elif isinstance(node, ast.FunctionDef):
                yield node, getattr(owner, node.name)

    stub = ast.parse((ROOT / "host/python/jali/_native.pyi").read_text())
    found = list(functions(stub.body, jali._native))
    assert found
    for node, function in found:
        actual = re.findall(r"\b(?:self|arg\d+): ", function.__doc__)
        assert (len(node.args.posonlyargs), node.args.args) == (len(actual), []), node.name
