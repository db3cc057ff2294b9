"""Lists what an installed tree offers its users: each part is a sorted list of lines.

`surface.py PREFIX FILE.json` records a release. The Python package must be on the path.
"""

import inspect
import json
import os
import re
import subprocess
import sys
import tempfile
import xml.etree.ElementTree as ET
from pathlib import Path

import jali

CC = os.environ.get("CC", "cc")
PRIVATE = (
    r"/\* ---- Private, up to (\w+).*?(?=typedef struct \1 \{)|/\* Private from here on.*?(?=\})"
)


def output_of(*words, **options):
    return subprocess.check_output(list(map(str, words)), text=True, **options)


def files_in(folder):
    return [str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file()]


def headers(prefix):
    return files_in(prefix / "include/jali")


def shared_files(prefix):
    """The modules below jali_top may move, as rtl/jali.f lists them."""
    files = files_in(prefix / "share/jali")
    return [file for file in files if not re.fullmatch(r"rtl/\w+/.*\.sv", file)]


def cmake_targets(prefix):
    text = "".join(file.read_text() for file in prefix.glob("lib*/cmake/jali/*.cmake"))
    return re.findall(r"add_(?:library|executable)\((jali::\w+) ", text)


def c_headers(prefix):
    paths = [*prefix.glob("include/jali/*.h"), prefix / "share/jali/driver/src/jali_registers.h"]
    return "".join(f'#include "{path}"\n' for path in paths)


def compile_c(prefix, body, *options):
    source = c_headers(prefix) + body
    return output_of(CC, f"-I{prefix}/include", "-xc", "-", *options, input=source)


def public_c(prefix, *options):
    """The headers, preprocessed, without what they mark as private."""
    text = compile_c(prefix, "", "-E", "-P", "-C", *options)
    return re.sub(rf"{PRIVATE}|/\*.*?\*/", "", text, flags=re.DOTALL)


def c_functions(prefix):
    """Prototypes, without the parameters' names."""
    with tempfile.NamedTemporaryFile("r") as listing:
        compile_c(prefix, "", "-fsyntax-only", "-aux-info", listing.name)
        found = re.findall(r"\*/ (?:extern|static) (.*?\bjali_\w+) \((.*?)\);(.*)", listing.read())
    return [
        f"{head}({re.sub(r' ?(?<=[ *])[a-z_]+(?=,|$)', '', list_) if defined else list_})"
        for head, list_, defined in found
    ]


def c_members(prefix):
    """Each structure's members in order, which initializers rely on."""
    text = public_c(prefix)
    return [
        f"{name} {place}: {' '.join(member.split())}"
        for name, body in re.findall(r"struct (jali_\w+) \{(.*?)\}", text, re.DOTALL)
        for place, member in enumerate(body.split(";")[:-1])
    ]


def c_images(prefix):
    return re.findall(r"\bjali_\w+_image\b", compile_c(prefix, "", "-E", "-P"))


def c_constants(prefix):
    """With their values. The register map is among them."""
    text = public_c(prefix, "-dD")
    macros = re.findall(r"#define (JALI_\w+) +\S", text)
    enumerators = re.findall(r"\bJALI_\w+", re.sub(r"(?m)^#.*", "", text))
    lines = [f'printf("{name} = %lld\\n", (long long){name});' for name in macros + enumerators]
    with tempfile.TemporaryDirectory() as folder:
        main = f"#include <stdio.h>\nint main(void) {{ {''.join(lines)} }}"
        compile_c(prefix, main, "-o", f"{folder}/constants")
        return output_of(f"{folder}/constants").splitlines()


def parameters(function):
    """A line for each. One that is required also says how many are, so none can join it."""
    listed = inspect.signature(function).parameters.values()
    yield f"requires {[each.name for each in listed if each.default is each.empty]}"
    for place, each in enumerate(listed):
        where = each.kind.description if each.kind >= each.KEYWORD_ONLY else place
        default = "" if each.default is each.empty else f"={each.default!r}"
        yield f"{where}: {each.name}{default}"


def python_names(_prefix):
    def describe(name, value):
        yield name
        if inspect.isroutine(value) and not inspect.isbuiltin(value):
            yield from (f"{name} {line}" for line in parameters(value))

    for name in jali.__all__:
        value = getattr(jali, name)
        yield from describe(name, value)
        if not inspect.isclass(value):
            continue
        own = [base for base in value.__mro__ if base.__module__.startswith("jali")]
        members = {each for base in own for each in [*vars(base), *inspect.get_annotations(base)]}
        for member in members:
            if not member.startswith("_") or member == "__init__":
                yield from describe(f"{name}.{member}", getattr(value, member, None))


def programs(_prefix):
    for name in jali.builtin_names():
        program = jali.builtin(name)
        for kind, ports in (("input", program.inputs), ("output", program.outputs)):
            for port in ports.values():
                yield f"{name} {kind} {port.name} {port.min_size} {port.size} {port.optional}"


def options(prefix):
    def help_of(*command):
        return output_of(prefix / "bin/jali", *command, "--help")

    for command in re.findall(r"(?m)^  ([a-z]+)  ", help_of()):
        flags = re.findall(r"(?m)^  (-\S+)", help_of(command))
        yield from (f"{command} {flag}" for each in flags for flag in each.split(","))


def firmware_names(prefix):
    """What each file defines outside its macros and loops, and so shows to one that includes it."""
    folder = prefix / "share/jali/firmware"
    for file in files_in(folder):
        if not file.endswith((".s", ".inc")):
            continue
        depth = 0
        for line in (folder / file).read_text().splitlines():
            words = re.findall(r"[\w.]+:?", line.partition(";")[0])
            if not words:
                continue
            kinds = (".const", ".macro", ".layout", ".slot", ".buffer", ".input", ".output")
            if depth == 0 and words[0] in (*kinds, ".reg"):
                names = words[1:] if words[0] == ".reg" else words[1:2]
                yield from (f"{file}: {name}" for name in names)
            elif depth == 0 and words[0].endswith(":"):
                yield f"{file}: {words[0][:-1]}"
            depth += words[0] in (".macro", ".for", ".layout")
            depth -= words[0] in (".endmacro", ".endfor", ".endlayout")


def ports(prefix):
    """Of jali_top, elaborated from the installed file list."""
    with tempfile.TemporaryDirectory() as folder:
        files = ["-F", prefix / "share/jali/rtl/jali.f", "--top-module", "jali_top"]
        output_of("verilator", "--xml-only", "--xml-output", f"{folder}/top.xml", *files)
        tree = ET.parse(f"{folder}/top.xml")
    widths = {each.get("id"): each.get("left", "0") for each in tree.iter("basicdtype")}
    for port in tree.findall(".//module[@topModule]/var[@dir]"):
        yield f"{port.get('dir')} [{widths[port.get('dtype_id')]}:0] {port.get('name')}"


PARTS = [headers, shared_files, cmake_targets, c_functions, c_members, c_images, c_constants]
PARTS += [python_names, programs, options, firmware_names, ports]

if __name__ == "__main__":
    surface = {part.__name__: sorted(set(part(Path(sys.argv[1])))) for part in PARTS}
    Path(sys.argv[2]).write_text(json.dumps(surface, indent=1) + "\n")
