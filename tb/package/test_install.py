"""`cmake --install`, used from outside the checkout after the installed tree has been moved."""

import os
import re
import subprocess
from pathlib import Path

from installation import BUILD, CMAKE, ROOT, build_outside, call

MANUAL = (ROOT / "docs/start/installing.md").read_text()


def test_the_manuals_project_signs_and_verifies(prefix, tmp_path):
    files = dict(re.findall(r"`(\S+)`:\n\n```(?:cmake|cpp)\n(.*?)```", MANUAL, re.DOTALL))
    signer = build_outside(tmp_path, prefix, files) / "signer"
    for backend in ("model", "cosim", "soc"):
        assert call(signer, backend) == "ok\ninvalid\n"


def test_the_public_targets_and_every_header_suit_a_shared_library(prefix, tmp_path):
    targets = set(re.findall(r"`(jali::\w+)`", MANUAL)) - {"jali::jali"}
    headers = [path.relative_to(prefix / "include") for path in prefix.rglob("include/**/*.hpp")]
    assert {"jali::runtime", "jali::tlm"} < targets
    assert Path("jali/assembler/image.hpp") in headers
    project = f"""
        cmake_minimum_required(VERSION 3.25)
        project(outside CXX)
        find_package(jali REQUIRED)
        add_custom_command(OUTPUT hash.bin
            COMMAND jali::jali asm ${{jali_DATA_DIR}}/examples/hash.s -o hash.bin VERBATIM)
        add_library(outside SHARED all.cpp hash.bin)
        target_link_libraries(outside PRIVATE {" ".join(targets)} -Wl,--no-undefined)
        """
    source = "".join(f"#include <{header}>\n" for header in sorted(headers))
    source += "jali::Runner make() { return jali::Runner(jali::Backend::Soc); }\n"
    built = build_outside(tmp_path, prefix, {"CMakeLists.txt": project, "all.cpp": source})
    assert (built / "hash.bin").read_bytes().startswith(b"\x89JALI")


def test_the_package_names_no_folder_of_the_build(prefix):
    files = list(prefix.rglob("*.cmake"))
    assert files
    for file in files:
        assert str(ROOT) not in file.read_text()
        assert str(BUILD) not in file.read_text()


def test_firmware_and_rtl_are_whole(prefix):
    def contents(folder):
        return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}

    for part in ("firmware", "rtl"):
        assert contents(prefix / "share/jali" / part) == contents(ROOT / part)


def test_the_drivers_sources_need_nothing_else(prefix, tmp_path):
    driver = prefix / "share/jali/driver"
    sources = sorted(driver.glob("src/*.c"))
    assert driver / "src/jali_images.c" in sources
    flags = ["-std=c99", "-Wall", "-Werror", "-shared", "-fPIC", "-Wl,--no-undefined"]
    call(os.environ.get("CC", "cc"), *flags, f"-I{driver}/include", *sources, cwd=tmp_path)


def test_missing_libraries_are_named_together(tmp_path):
    hidden = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("fmt", "CLI11")]
    result = subprocess.run([CMAKE, "-S", ROOT, "-B", tmp_path, *hidden], capture_output=True)
    assert result.returncode != 0
    assert b"apt-get install libfmt-dev libcli11-dev\n" in result.stderr
