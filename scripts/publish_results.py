#!/usr/bin/env python3
"""Proves terms in batches that Lean follows, and enters them in results/.

A term that has its row of evidence already is skipped, and a stopped one resumes from its folder in
target/terms. A new term goes into its table, with its board and its receipts.
"""

import argparse
import gzip
import hashlib
import json
import os
import subprocess
import sys
from typing import Any

from support.confirmation import ROOT, build_checker, build_solver, kernel_of
from support.results_folder import (
    RESULTS,
    SEQUENCES,
    Term,
    clean_commit,
    git,
    locked,
    read_rows,
    verified,
    write_rows,
)

# Counts have no certificate, so only the Rust checker sees them.
COUNTS = "A260680"


def drawing(term: Term, answer: dict[str, Any]) -> str:
    title = f"{term}, k = {answer['k']}" if "k" in answer else str(term)
    edge = f"+{'-' * (2 * term.n + 1)}+\n"
    rows = "".join(f"| {' '.join(row)} |\n" for row in answer["board"])
    return f"# {title}\n{edge}{rows}{edge}\n"


def add_boards(term: Term, answers: list[dict[str, Any]]) -> None:
    if term.sequence == "A274947":
        # Only the corners of its staircase need a board.
        followers = [*(answer["value"] for answer in answers[1:]), None]
        answers = [a for a, later in zip(answers, followers, strict=True) if a["value"] != later]
    name = {"A279405": "torus", "rectangles": "rectangle"}.get(term.sequence, term.question()[0])
    boards = "".join(drawing(term, answer) for answer in answers)
    (RESULTS / "boards" / f"{name}-{term.n}.txt").write_text(boards, encoding="utf-8")


def enter(term: Term, values: list[int]) -> bool:
    """Returns whether the term is new. Exits if its table disagrees."""
    tabled = term.tabled()
    if not tabled:
        term.append(values)
    elif tabled != values:
        sys.exit(f"{term} is proved to be {values}, but {term.file().name} has {tabled}")
    return not tabled


def prove(term: Term, solver: str, commit: str, threads: int) -> None:
    if term.n < SEQUENCES[term.sequence][1] or term in verified():
        return

    def run(*words: object) -> str:
        command = [solver, *map(str, words)]
        done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
        if done.returncode:
            sys.exit(f"{term} is not confirmed:\n{done.stdout}")
        return done.stdout

    # The row names this commit, so receipts from another version of the checker must not count.
    checker = git("rev-parse", "--short", f"{commit}:lean")
    folder = ROOT / "target" / "terms" / f"{term.sequence}-{term.n}-{checker}"
    jobs, receipts = folder.with_suffix(".toml"), folder.with_suffix(".gz")
    folder.parent.mkdir(parents=True, exist_ok=True)
    jobs.write_text(term.job(), encoding="utf-8")
    run("batch", "run", jobs, "--out", folder, "--verify", f"--threads={threads}")
    answers = [json.loads(line) for line in run("batch", "finish", folder, "--json").splitlines()]
    run("batch", "certificate", folder, "--receipts", receipts)
    values = term.values_in(run("verify", receipts, "--trust-receipts"))
    unpacked = gzip.decompress(receipts.read_bytes())
    seconds = sum(answer["cpu_seconds"] for answer in answers)
    row = {
        "sequence": term.sequence,
        "n": str(term.n),
        "value": f"sum {sum(values)}" if term.is_row() else str(values[0]),
        "sha256": hashlib.sha256(unpacked).hexdigest(),
        "bytes": str(len(unpacked)),
        "solve_cpu_seconds": f"{seconds:.2f}",
        "kernel": kernel_of(solver),
        "commit": commit,
        "command": f"queenside verify {term.receipts().relative_to(ROOT)} --replay all",
    }
    with locked():
        if enter(term, values):
            add_boards(term, answers)
        term.receipts().write_bytes(receipts.read_bytes())
        rows = verified() | {term: row}
        order = sorted(rows, key=lambda term: (term.sequence, term.n))
        write_rows("verified.csv", (rows[term] for term in order))
    print(f"{term}: {seconds:.1f} CPU seconds, without Lean's", flush=True)


def count(term: Term, solver: str, commit: str) -> None:
    if term.n < 1 or any(row["n"] == str(term.n) for row in read_rows("counts.csv")):
        return
    words = ["count", "peaceable", str(term.n), "--threads", "1"]
    done = subprocess.run([solver, *words, "--json"], stdout=subprocess.PIPE, check=False)
    if done.returncode:
        sys.exit(f"{term} is not proved")
    answer = json.loads(done.stdout)
    row = {column: str(answer[column]) for column in ("n", "value", "total", "nodes")}
    row |= {"cpu_seconds": f"{answer['cpu_seconds']:.2f}", "commit": commit}
    row |= {"command": " ".join(["queenside", *words])}
    with locked():
        enter(term, [answer["value"]])
        write_rows("counts.csv", [*read_rows("counts.csv"), row])
    print(f"{term}: {row['cpu_seconds']} CPU seconds", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sequence", choices=[*SEQUENCES, COUNTS])
    parser.add_argument("first", type=int, help="the first n")
    parser.add_argument("last", type=int, help="the last n")
    parser.add_argument("--threads", type=int, default=os.cpu_count(), help="of a batch")
    arguments = parser.parse_args()
    commit, solver = clean_commit(), build_solver()
    build_checker()
    for n in range(arguments.first, arguments.last + 1):
        if arguments.sequence == COUNTS:
            count(Term(COUNTS, n), solver, commit)
        else:
            prove(Term(arguments.sequence, n), solver, commit, arguments.threads)


if __name__ == "__main__":
    main()
