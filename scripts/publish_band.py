#!/usr/bin/env python3
"""Bounds a whole row of A274947 on a large board, has Lean confirm it, and writes results/band.*"""

import argparse
import gzip
import re
import shutil
import sys
import tempfile
from pathlib import Path

from support.confirmation import Run, build_checker, build_solver, confirm
from support.results_folder import (
    RESULTS,
    boards_in,
    certificate_of,
    clean_commit,
    enter_proof,
    locked,
    write_rows,
)

SIDE = 100
AREA = SIDE**2
LOWER = rf"attacked {SIDE} (\d+) (?:=|is between) (\d+)"


def upper_bounds(boards: list[list[str]]) -> list[int]:
    """For each k, the squares that are left beside the largest army that faces k queens or more."""
    armies = [(0, AREA), *(tuple(map("".join(rows).count, "WB")) for rows in boards)]
    armies += [pair[::-1] for pair in armies]
    return [AREA - max(free for queens, free in armies if queens >= k) for k in range(AREA + 1)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--time-limit", type=int, default=300, metavar="SECONDS")
    limit = parser.parse_args().time_limit
    commit, solver = clean_commit(), build_solver()
    build_checker()
    run = Run(("solve", "attacked", str(SIDE), "--time-limit", str(limit)))
    with tempfile.TemporaryDirectory() as scratch:
        picture = Path(scratch, "band.svg")
        found = confirm(run, solver, 1, f"--picture={picture}")
        lower = {int(k): int(least) for k, least in re.findall(LOWER, "\n".join(found.claims()))}
        if list(lower) != list(range(AREA + 1)):
            sys.exit(f"Lean confirmed bounds for only {len(lower)} numbers of queens")
        boards = boards_in(found.outline)
        upper = upper_bounds(boards)
        rows = ({"k": str(k), "lower": str(lower[k]), "upper": str(upper[k])} for k in lower)
        with locked():
            shutil.copy(picture, RESULTS)
            write_rows("band.csv", rows)
            packed = gzip.compress(certificate_of(boards).encode(), mtime=0)
            (RESULTS / "band-boards.gz").write_bytes(packed)
            claim = f"attacked {SIDE}: lower bounds with the sum {sum(lower.values())}"
            enter_proof(claim, found.evidence(commit))


if __name__ == "__main__":
    main()
