"""Installs the build, and builds outside projects against it."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("JALI_BUILD", ROOT / "build"))
CMAKE = os.environ.get("CMAKE", "cmake")


def call(*words, **options):
    result = subprocess.run(list(map(str, words)), capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def build_outside(folder, prefix, files):
    for name, text in files.items():
        (folder / name).write_text(text)
    call(CMAKE, "-S", folder, "-B", folder / "build", f"-DCMAKE_PREFIX_PATH={prefix}")
    call(CMAKE, "--build", folder / "build")
    return folder / "build"
