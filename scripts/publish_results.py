#!/usr/bin/env python3
"""Proves terms, has Lean confirm them, and enters them in results/.

A term that is in results/verified.csv already is skipped, so a stopped run can be repeated, and
several runs may share the folder. A new term goes into its b-file, with its board.
"""

import argparse
import csv
import fcntl
import os
import subprocess
import sys
from typing import Any

from confirmation import (
    RESULTS,
    ROOT,
    SEQUENCES,
    Confirmation,
    Row,
    Run,
    Term,
    build_checker,
    build_solver,
    confirm,
    read_table,
)


def write_table(name: str, rows: dict[Term, Row]) -> None:
    ordered = [rows[term] for term in sorted(rows, key=lambda term: (term.sequence, term.n))]
    columns = (RESULTS / name).read_text(encoding="utf-8").splitlines()[0].split(",")
    with (RESULTS / name).open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, columns, lineterminator="\n")
        writer.writeheader()
        writer.writerows(ordered)


def drawing(term: Term, answer: dict[str, Any]) -> str:
    title = f"{term}, k = {answer['k']}" if "k" in answer else str(term)
    edge = f"+{'-' * (2 * term.n + 1)}+\n"
    rows = "".join(f"| {' '.join(row)} |\n" for row in answer["board"])
    return f"# {title}\n{edge}{rows}{edge}\n"


def add_new_term(term: Term, values: list[int], answers: list[dict[str, Any]]) -> None:
    if term.n > SEQUENCES[term.sequence][1] and Term(term.sequence, term.n - 1).tabled() is None:
        sys.exit(f"{term} is confirmed, but its b-file lacks the term before it")
    with term.b_file().open("a", encoding="utf-8") as file:
        file.writelines(f"{i} {v}\n" for i, v in zip(term.indices(), values, strict=True))
    # Of a row, only the corners of its staircase need a board.
    followers = [*values[1:], None]
    steps = zip(answers, values, followers, strict=True)
    corners = [drawing(term, answer) for answer, value, later in steps if value != later]
    name = "torus" if term.sequence == "A279405" else term.question()[0]
    (RESULTS / "boards" / f"{name}-{term.n}.txt").write_text("".join(corners), encoding="utf-8")


def publish(term: Term, found: Confirmation, commit: str) -> None:
    tabled, values = term.tabled(), found.values[term]
    if tabled is None:
        add_new_term(term, values, found.answers)
    elif tabled != values:
        sys.exit(f"Lean confirms {values} for {term}, but the b-file has {tabled}")
    row = {
        "sequence": term.sequence,
        "n": str(term.n),
        "value": "row" if term.sequence == "A274947" else str(values[0]),
        "sha256": found.sha256,
        "bytes": str(found.size),
        "solve_cpu_seconds": f"{found.solve_seconds:.2f}",
        "check_cpu_seconds": f"{found.check_seconds:.2f}",
        "commit": commit,
        "command": Run.of(term).command(),
    }
    write_table("verified.csv", read_table("verified.csv") | {term: row})
    write_table("costs.csv", {t: r for t, r in read_table("costs.csv").items() if t != term})


def git(*arguments: str) -> str:
    return subprocess.check_output(["git", *arguments], cwd=ROOT, text=True).strip()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sequence", choices=SEQUENCES)
    parser.add_argument("first", type=int, help="the first n")
    parser.add_argument("last", type=int, help="the last n")
    arguments = parser.parse_args()
    if git("status", "--porcelain", "--", ".", ":!results"):
        sys.exit("commit your changes first, as each row names the commit that made it")
    commit, solver = git("rev-parse", "--short", "HEAD"), build_solver()
    build_checker()
    for n in range(max(arguments.first, SEQUENCES[arguments.sequence][1]), arguments.last + 1):
        term = Term(arguments.sequence, n)
        if term in read_table("verified.csv"):
            continue
        # One thread writes the leaves in a fixed order, so the certificate's hash repeats.
        found = confirm(Run.of(term), solver, threads=1)
        lock = os.open(RESULTS, os.O_RDONLY)
        fcntl.flock(lock, fcntl.LOCK_EX)
        for confirmed in found.values:
            publish(confirmed, found, commit)
        os.close(lock)
        seconds = f"{found.solve_seconds:.1f} + {found.check_seconds:.1f}"
        print(f"{term}: {seconds} CPU seconds", flush=True)


if __name__ == "__main__":
    main()
