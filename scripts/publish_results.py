#!/usr/bin/env python3
"""Copies what a finished batch folder has proved into results/.

Usage: scripts/publish_results.py FOLDER COMMIT

COMMIT is the commit that the running program was built from. Results that are in the table of
costs already keep their row and their board.
"""

import csv
import json
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

RESULTS = Path(__file__).resolve().parent.parent / "results"
B_FILES = ["b250000.txt", "b308632.txt", "b274947.txt", "b001366.txt"]
COLUMNS = ["sequence", "n", "value", "nodes", "cpu_seconds", "commit", "command"]

Answer = dict[str, Any]
Row = dict[str, str]


def proved_groups(folder: Path) -> Iterator[tuple[str, int, list[Answer]]]:
    """The answers of each problem and size, if all of them are proved."""
    groups: dict[tuple[str, int], list[Answer]] = {}
    for line in (folder / "results.jsonl").read_text(encoding="utf-8").splitlines():
        answer = json.loads(line)
        if answer["problem"] in ("peaceable", "aggressor", "attacked"):
            groups.setdefault((answer["problem"], answer["n"]), []).append(answer)
    for (problem, n), answers in groups.items():
        if all(answer["status"] == "proved" for answer in answers):
            yield problem, n, answers


def row_of(problem: str, n: int, answers: list[Answer], commit: str) -> Row:
    first, words = answers[0], f"{problem} {n}"
    if problem != "attacked":
        sequence, value = "A250000" if problem == "peaceable" else "A308632", first["value"]
    elif len(answers) == n * n + 1:
        sequence, value = "A274947", "row"
    elif [answer["k"] for answer in answers] == [n]:
        sequence, value, words = "A001366", n * n - first["value"], f"{words} {n}"
    else:
        sys.exit(f"the folder holds only a part of row {n}")
    nodes = sum(answer["nodes"] for answer in answers)
    seconds = sum(answer["cpu_seconds"] for answer in answers)
    fields = [sequence, n, value, nodes, f"{seconds:.2f}", commit, f"queenside solve {words}"]
    return dict(zip(COLUMNS, map(str, fields), strict=True))


def main(folder: Path, commit: str) -> None:
    table, rows = RESULTS / "costs.csv", {}
    (RESULTS / "boards").mkdir(parents=True, exist_ok=True)
    if table.exists():
        with table.open(newline="", encoding="utf-8") as file:
            rows = {(row["sequence"], int(row["n"])): row for row in csv.DictReader(file)}
    for problem, n, answers in proved_groups(folder):
        row = row_of(problem, n, answers, commit)
        in_a_published_row = problem == "attacked" and ("A274947", n) in rows
        if (row["sequence"], n) in rows or in_a_published_row:
            continue
        rows[row["sequence"], n] = row
        if row["sequence"] == "A274947":
            rows.pop(("A001366", n), None)
        if n > 0:
            shutil.copy(folder / "boards" / f"{problem}-{n}.txt", RESULTS / "boards")
    with table.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, COLUMNS, lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows[key] for key in sorted(rows))
    for name in B_FILES:
        new, old = folder / name, RESULTS / name
        # A folder with fewer terms must not cut a table short.
        if new.exists() and (not old.exists() or new.stat().st_size >= old.stat().st_size):
            shutil.copy(new, old)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), sys.argv[2])
