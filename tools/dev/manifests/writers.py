"""Each function gives the lines of one generated file."""

from collections.abc import Iterator

from .calls import CALLS
from .description import Port, Program, Scheme, camel

NOTICE = "Generated from the manifests in firmware/. Do not edit."


def identifier(name: str) -> str:
    return name.replace("-", "_")


def macro(head: str, rows: list[str]) -> str:
    return " \\\n  ".join([f"#define {head}", *rows])


def c_program(program: Program) -> Iterator[str]:
    name = identifier(program.name)
    yield f"extern const jali_image jali_{name}_image;"
    if program.resident:
        yield f"extern const jali_image jali_{name}_resident_image;"
    if program.hardened:
        yield f"extern const jali_image jali_{name}_hardened_image;"
    if program.whole:
        yield f"extern const jali_image jali_{name}_whole_image;"
    if program.call:
        sizes = ", ".join(str(program.ports[port].size) for port in CALLS[program.call].ports)
        shape = program.call.upper() + ("_WHOLE" if program.whole else "")
        yield f"JALI_DEFINE_{shape}(jali_{name}, {sizes})"


def c_lists(schemes: list[Scheme]) -> Iterator[str]:
    lists: dict[str, list[str]] = {}
    for scheme in schemes:
        if not scheme.c_list:
            continue
        for each in scheme.sets:
            name = identifier(each.name)
            sizes = ", ".join(str(each.sizes[size]) for size in scheme.c_list["sizes"])
            row = f"X({name}, {name.upper()}, {sizes})"
            lists.setdefault(scheme.c_list["name"], []).append(row)
    yield from (macro(f"JALI_{name}_SETS(X)", rows) for name, rows in lists.items())


def c_header(schemes: list[Scheme]) -> Iterator[str]:
    yield f"""/* {NOTICE}
 * The sizes, the image and a call of each built-in program; jali/calls.h shows the parameters.
 * The images are in jali_images.c; a linker drops those that no call uses. */
#ifndef JALI_BUILTINS_H
#define JALI_BUILTINS_H

#include "jali/calls.h"

#ifdef __cplusplus
extern "C" {{
#endif
"""
    for each in (each for scheme in schemes for each in scheme.sets):
        prefix = f"JALI_{identifier(each.name)}".upper()
        sizes = [f"  {prefix}_{name.upper()}_BYTES = {size}" for name, size in each.sizes.items()]
        if sizes:
            yield from ("enum {", ",\n".join(sizes), "};")
        for program in each.programs:
            yield from c_program(program)
        yield ""
    yield "/* Each list applies a macro to every set of its kind. */"
    yield from c_lists(schemes)
    yield "\n#ifdef __cplusplus\n}\n#endif\n\n#endif"


def cpp_bool(value: bool) -> str:
    return str(value).lower()


def cpp_port(port: Port, draws: str) -> str:
    sample = port.sample
    return (
        f'{{.name = "{port.name}", .size = {port.size}, .min_size = {port.min_size}, '
        f".secret = {cpp_bool(port.secret)}, .on_host = {cpp_bool(port.on_host)}, "
        f".sample = {{.kind = Sample::Kind::{camel(sample.kind)}, "
        f'.operation = "{sample.operation}", '
        f".low = {sample.low}, .high = {sample.high}, .modulus = {sample.modulus}}}, "
        f".draws = {draws}}}"
    )


def cpp_table(schemes: list[Scheme]) -> Iterator[str]:
    arrays: list[str] = []

    def array(element: str, values: list[str]) -> str:
        """Defines it, and gives what a span starts from."""
        if not values:
            return "{}"
        rows = "".join(f"\n    {value}," for value in values)
        arrays.append(f"constexpr {element} k{len(arrays)}[] = {{{rows}\n}};")
        return f"k{len(arrays) - 1}"

    def ports(listed: list[Port]) -> str:
        rows = [cpp_port(port, array("std::uint32_t", [*map(str, port.draws)])) for port in listed]
        return array("PortManifest", rows)

    rows = [
        f'{{.name = "{program.name}", .scheme = "{scheme.name}", .set = "{each.name}", '
        f'.operation = "{program.operation}", .set_file = "{program.files[0]}", '
        f'.operation_file = "{program.files[1]}", .whole_file = "{program.whole}", '
        f".call = CallKind::{camel(program.call or 'none')}, "
        f'.wipe = {cpp_bool(program.wipe)}, .resident = "{program.resident}", '
        f".hardened = {cpp_bool(program.hardened)}, "
        f".retries = {cpp_bool(program.retries)}, .slow = {cpp_bool(program.slow)}, "
        f".inputs = {ports(program.inputs)}, .outputs = {ports(program.outputs)}}}"
        for scheme in schemes
        for each in scheme.sets
        for program in each.programs
    ]
    table = array("Manifest", rows)
    yield f'// {NOTICE}\n#include "runtime/manifest.hpp"\n\nnamespace jali {{\nnamespace {{\n'
    yield from arrays
    yield "\n}  // namespace\n"
    yield f"std::span<const Manifest> manifests() {{ return {table}; }}"
    yield "\n}  // namespace jali"


def cpp_set_lists(schemes: list[Scheme]) -> Iterator[str]:
    yield f"// {NOTICE}\n#pragma once\n"
    for scheme in schemes:
        rows = [f'X("{each.name}", __VA_ARGS__)' for each in scheme.sets]
        yield macro(f"JALI_EACH_{identifier(scheme.name).upper()}_SET(X, ...)", rows)


def python_classes(schemes: list[Scheme]) -> Iterator[str]:
    """It names no set, so it changes only with the schemes and their operations."""
    yield '"""Generated from the manifests in firmware/ by `./dev generate`. Do not edit."""\n'
    yield "from . import _methods, _native"
    for scheme in schemes:
        calls = [
            (each.operation, CALLS[each.call]) for each in scheme.sets[0].programs if each.call
        ]
        bases = [call.python_base for operation, call in calls if operation == call.method]
        listed = ", ".join(f"_methods.{base}" for base in bases or ["Scheme"])
        yield f"\n\nclass {camel(scheme.name)}({listed}):"
        yield f'    """{scheme.summary}"""\n'
        yield f'    SETS = tuple(_native.sets_of("{scheme.name}"))'
