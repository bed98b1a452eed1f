#!/usr/bin/env python3
"""Proves bounds on A250000, has Lean confirm them, and writes results/bounds.csv afresh.

With no argument it only writes the table, as is needed after a new term.
"""

import argparse
import json
import math
import re
import subprocess
import sys
from collections.abc import Iterator
from fractions import Fraction

from support.confirmation import VERIFY, Run, build_checker, build_solver, confirm
from support.results_folder import (
    PROOFS,
    RESULTS,
    Term,
    boards_in,
    certificate_of,
    clean_commit,
    enter_proof,
    locked,
    read_rows,
    write_rows,
)

SIDES = range(1, 101)
BOARDS = RESULTS / "lower-bounds.txt"
A_MINUTE = ("--time-limit", "60")


def density(claim: str) -> tuple[int, Fraction] | None:
    found = re.fullmatch(r"density tile (\d+) <= (\d+/\d+)", claim)
    return (int(found[1]), Fraction(found[2])) if found else None


def upper_bounds(n: int, claims: list[str]) -> Iterator[tuple[int, str]]:
    """What each of Lean's claims says of A250000(n). A bound holds for smaller boards too."""
    for claim in claims:
        if found := density(claim):
            tile, constant = found
            odd_multiple = (math.ceil(n / tile) | 1) * tile
            yield math.ceil(constant * odd_multiple**2) - 1, claim
        refuted = re.fullmatch(r"armies (\d+) (\d+) \2 do not fit", claim)
        if refuted and int(refuted[1]) >= n:
            yield int(refuted[2]) - 1, claim
        bounded = re.fullmatch(r"peaceable (\d+) is between \d+ and (\d+)", claim)
        if bounded and int(bounded[1]) >= n:
            yield int(bounded[2]), claim


def confirmed_claims() -> list[str]:
    return [row["claim"] for row in read_rows(PROOFS)]


def write_table() -> None:
    claims, verdict = confirmed_claims(), subprocess.check_output([VERIFY, BOARDS], text=True)
    lower = {int(n): int(size) for n, size in re.findall(r"armies (\d+) (\d+) \2 fit", verdict)}

    def row(n: int) -> tuple[int, int, int, str]:
        if exact := Term("A250000", n).tabled():
            return n, exact[0], exact[0], f"peaceable {n} = {exact[0]}"
        # Of equal bounds the first counts, and the claims are in the order of their sizes.
        return n, lower[n], *min(upper_bounds(n, claims), key=lambda bound: bound[0])

    columns = "n", "lower", "upper", "claim"
    write_rows("bounds.csv", (dict(zip(columns, map(str, row(n)), strict=True)) for n in SIDES))


def keep_board(rows: list[str]) -> None:
    """Cut to equal armies, it replaces the stored board of its size if it is better."""
    text = " ".join(rows)
    size = min(map(text.count, "WB"))
    for colour in "WB":
        text = text.replace(colour, ".", text.count(colour) - size)
    boards = {len(board): board for board in boards_in(BOARDS.read_text(encoding="utf-8"))}
    if len(rows) in boards and size > "".join(boards[len(rows)]).count("W"):
        boards[len(rows)] = text.split()
        BOARDS.write_text(certificate_of(boards.values()), encoding="utf-8")


def find_board(n: int, solver: str) -> None:
    solve = [solver, "solve", "peaceable", str(n), "--boards-only", "--threads=1", "--json"]
    done = subprocess.run([*solve, *A_MINUTE], stdout=subprocess.PIPE, check=False)
    with locked():
        keep_board(json.loads(done.stdout)["board"])


def prove(words: list[str], solver: str, commit: str) -> None:
    found = confirm(Run(tuple(words)), solver, threads=1)
    claims = [
        claim for claim in found.claims() if any(any(upper_bounds(n, [claim])) for n in SIDES)
    ]
    if not claims:
        sys.exit(f"this is no upper bound on A250000: {found.verdict}")
    with locked():
        for rows in boards_in(found.outline):
            keep_board(rows)
        for claim in claims:
            constants = [known[1] for known in map(density, confirmed_claims()) if known]
            if (new := density(claim)) and all(new[1] <= constant for constant in constants):
                records = re.findall(r"(?m)^(?:claim|weights|inequality) .*\n", found.outline)
                (RESULTS / "density.txt").write_text("".join(records), encoding="utf-8")
            enter_proof(claim, found.evidence(commit))
        write_table()
    seconds = f"{found.solve_seconds:.1f} + {found.check_seconds:.1f} CPU seconds"
    print(f"{'; '.join(claims)}: {seconds}", flush=True)


def open_sides(chosen: list[int] | None) -> list[int]:
    """An option without numbers means every side."""
    sides = [] if chosen is None else chosen or SIDES
    return [n for n in sides if not Term("A250000", n).tabled()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for option, purpose in [("--boards", "a better board"), ("--bounds", "its bound, once")]:
        about = f"give each side, or each of these, a minute for {purpose}"
        parser.add_argument(option, nargs="*", type=int, choices=SIDES, metavar="N", help=about)
    parser.add_argument(
        "command",
        nargs=argparse.REMAINDER,
        help="the words after `queenside`: `density --tile 18`, or `solve armies 34 181 181`",
    )
    arguments = parser.parse_args()
    build_checker()
    if sys.argv[1:]:
        commit, solver = clean_commit(), build_solver()
    for n in open_sides(arguments.boards):
        find_board(n, solver)
    for n in open_sides(arguments.bounds):
        if not any(claim.startswith(f"peaceable {n} ") for claim in confirmed_claims()):
            prove(["solve", "peaceable", str(n), *A_MINUTE], solver, commit)
    if arguments.command:
        prove(arguments.command, solver, commit)
    with locked():
        write_table()


if __name__ == "__main__":
    main()
