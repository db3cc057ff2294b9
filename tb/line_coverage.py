"""Adds up Verilator's coverage files, and lists the lines and branches of rtl/ that never ran."""

import re
import sys
from collections import Counter
from pathlib import Path

RTL = Path(__file__).resolve().parents[1] / "rtl"
LEAST_PERCENT = 98

# Verilator evaluates these functions as it compiles, so their counters never move.
EXCLUDED = {
    "small_table": "fills the table of small samples",
    "offset_of": "places each queue's bits in a vector",
    "others_of": "says which engines share a memory",
    "engine_at": "lays out the scoreboard",
    "entries_of": "makes masks of its entries",
    "shift_of": "turns a modulus into shifts and adds",
    "tick_of": "says when a pass of arithmetic has a row",
    "pause_between": "finds the pause that two passes need",
    "opening_pauses": "tabulates those between instructions",
    "pass_pauses": "tabulates those within one",
    "late_rows": "sizes a part of the twiddle table",
    "rows": "sizes a modulus's share of it",
    "bases": "places those shares",
    "entry_at": "lays out their rows",
    "zetas": "gives a modulus's twiddles",
    "contents": "fills the table",
}


def excluded_lines() -> dict[tuple[str, int], str]:
    """The function that each of them is in."""
    lines = {}
    for file in RTL.rglob("*.sv"):
        function = None
        for number, line in enumerate(file.read_text().splitlines(), 1):
            if heading := re.match(r"\s*function .*?(\w+)\(", line):
                function = heading[1]
            elif "endfunction" in line:
                function = None
            if function in EXCLUDED:
                lines[file.name, number] = function
    return lines


def read_counts(folder: Path) -> Counter[tuple[str, int, str]]:
    """A point counts as reached if any instance of its module reached it."""
    counts: Counter[tuple[str, int, str]] = Counter()
    for file in folder.glob("*.dat"):
        for line in file.read_text().splitlines():
            if not line.startswith("C '"):
                continue
            key, count = line[3:].rsplit("' ", 1)
            fields = dict(pair.split("\x02") for pair in key.split("\x01")[1:])
            path = Path(fields["f"])
            if "rtl" in path.parts[-3:]:
                counts[path.name, int(fields["l"]), f"{fields['o']} {fields['n']}"] += int(count)
    return counts


def main(folder: Path) -> int:
    counts = read_counts(folder)
    if not counts:
        sys.exit(f"there is no coverage of rtl/ in {folder}")
    excluded = excluded_lines()
    for function, purpose in EXCLUDED.items():
        points = [point for point in counts if excluded.get(point[:2]) == function]
        if not points or any(counts.pop(point) for point in points):
            sys.exit(f"{function} is gone or does run, so it must not be excluded")
        print(f"excluded: {len(points)} in {function}, which {purpose}")
    missed = sorted(point for point, count in counts.items() if count == 0)
    for name, line, kind in missed:
        print(f"{name}:{line}: never reached ({kind.split()[0]})")
    percent = 100 * (1 - len(missed) / len(counts))
    print(f"{len(counts) - len(missed)} of {len(counts)} points: {percent:.1f}%")
    return 0 if percent >= LEAST_PERCENT else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
