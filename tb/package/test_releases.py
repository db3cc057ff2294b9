"""What each release offered is still there. A file in releases/ is never rewritten."""

import json
from pathlib import Path

import pytest
import surface
from installation import build_outside

FILES = sorted(Path(__file__).with_name("releases").glob("*.json"))


@pytest.fixture(params=FILES, ids=lambda file: file.stem)
def release(request):
    return json.loads(request.param.read_text())


@pytest.mark.parametrize("part", surface.PARTS, ids=lambda part: part.__name__)
def test_nothing_is_gone(part, release, prefix):
    assert release[part.__name__]
    assert sorted(set(release[part.__name__]) - set(part(prefix))) == []


def test_the_top_has_no_new_port(release, prefix):
    assert sorted(surface.ports(prefix)) == release["ports"]


def test_firmware_files_show_no_new_name(release, prefix):
    """One could clash with a name in a program that includes the file."""
    released = {line.partition(":")[0] for line in release["firmware_names"]}
    now = {line for line in surface.firmware_names(prefix) if line.partition(":")[0] in released}
    assert sorted(now) == release["firmware_names"]


def test_headers_compile_in_both_spellings_and_targets_link(release, prefix, tmp_path):
    headers = [name for name in release["headers"] if name.endswith(".hpp")]
    uses = """
        static_assert(sizeof(jali::BoardSettings) && sizeof(jali::Stalls) && sizeof(jali::Soc));
        static_assert(sizeof(jali::UsageError) && sizeof(jali::Divergence));
        auto FUNCTION() { return jali::make_lockstep(jali::make_model(), jali::make_rtl()); }
        """
    libraries = " ".join(set(release["cmake_targets"]) - {"jali::jali"})
    files = {
        "angles.cpp": "".join(f"#include <jali/{name}>\n" for name in headers)
        + uses.replace("FUNCTION", "angles"),
        "quotes.cpp": "".join(f'#include "{name}"\n' for name in headers)
        + uses.replace("FUNCTION", "quotes"),
        "CMakeLists.txt": f"""
            cmake_minimum_required(VERSION 3.25)
            project(outside CXX)
            find_package(jali 0.1 REQUIRED)
            add_library(outside SHARED angles.cpp quotes.cpp)
            target_link_libraries(outside PRIVATE {libraries} -Wl,--no-undefined)
            """,
    }
    assert (build_outside(tmp_path, prefix, files) / "liboutside.so").exists()
