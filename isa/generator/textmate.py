"""A TextMate grammar of the assembly language, for editors."""

import json
from collections.abc import Iterable, Iterator

from .description import NOTICE, Description

NAME = r"[A-Za-z_]\w*"


def _any_of(words: Iterable[str]) -> str:
    return "(?i:" + "|".join(sorted(set(words))) + r")\b"


def _rule(match: str, *scopes: str) -> dict[str, object]:
    """Each scope is that of one of the pattern's groups."""
    captures = {str(group): {"name": f"{scope}.jali"} for group, scope in enumerate(scopes, 1)}
    return {"match": match, "captures": captures}


def grammar(isa: Description) -> Iterator[str]:
    start = r"(?:^|(?<=:))\s*"  # of a statement
    suffixes = rf"((?:\.{_any_of(flag.name for flag in isa.flags)})*)"
    choices = (name for i in isa.instructions for operand in i.operands for name in operand.choices)
    registers = (f"r{number}" for number in range(isa.sizes["registers"]))
    rules = [
        _rule("(;.*)", "comment.line.semicolon"),
        _rule('("[^"]*"?)', "string.quoted.double"),
        _rule(rf"{start}({NAME})\s*:", "entity.name.label"),
        _rule(
            rf"{start}(\.(?i:macro|subroutine))\s+({NAME})",
            "keyword.control.directive",
            "entity.name.function",
        ),
        _rule(rf"{start}(\.{NAME})", "keyword.control.directive"),
    ]
    for engine in isa.engines:
        mnemonics = _any_of(i.name for i in isa.instructions if i.engine == engine)
        scope = "keyword.control" if engine == "control" else f"support.function.{engine}"
        rules.append(_rule(rf"{start}({mnemonics}){suffixes}", scope, "storage.modifier"))
    rules += [
        _rule(rf"\b({NAME})(?=\s*\()", "support.function.builtin"),
        _rule(rf"\b({NAME})(?==[^=])", "variable.parameter"),
        _rule(rf"\b({_any_of(registers)})", "variable.language.register"),
        _rule(rf"(?<![\w.])({_any_of(choices)})", "constant.language"),
        _rule(r"\b((?i:0x[0-9a-f_]+|0b[01_]+|[0-9][0-9_]*))\b", "constant.numeric"),
    ]
    header = {"comment": NOTICE, "name": "Jali assembly", "scopeName": "source.jali"}
    yield json.dumps({**header, "fileTypes": ["s", "inc"], "patterns": rules}, indent=2)
