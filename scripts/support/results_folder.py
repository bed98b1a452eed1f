"""The terms of results/, and its tables of evidence."""

import csv
import fcntl
import os
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from .confirmation import ROOT, Run

RESULTS = ROOT / "results"
PROOFS = "upper-bounds.csv"

# The tables that Lean confirms: the words after `queenside solve`, and the first n.
SEQUENCES = {
    "A250000": ("peaceable {n}", 1),
    "A308632": ("aggressor {n}", 1),
    "A274947": ("attacked {n}", 0),
    "A001366": ("attacked {n} {n}", 1),
    "A279405": ("peaceable {n} --torus", 1),
    "rectangles": ("peaceable 1..{n} --columns {n}", 1),
}
# An aggressor's evidence also settles the equal armies, so at these sizes they share its run.
SHARED_SIDES = range(27, 31)

Row = dict[str, str]


@dataclass(frozen=True)
class Term:
    """A term of a sequence, or a row of a triangle."""

    sequence: str
    n: int

    def __str__(self) -> str:
        return f"row {self.n} of {self.sequence}" if self.is_row() else f"{self.sequence}({self.n})"

    def is_row(self) -> bool:
        return self.sequence in ("A274947", "rectangles")

    def question(self) -> list[str]:
        return SEQUENCES[self.sequence][0].format(n=self.n).split()

    def run(self) -> Run:
        if self.sequence not in ("A250000", "A308632") or self.n not in SHARED_SIDES:
            return Run(("solve", *self.question()))
        (value,) = Term("A250000", self.n).tabled()
        claim = f"claim peaceable {self.n} from {value} to {value}"
        return Run(("solve", "aggressor", str(self.n)), claim)

    def file(self) -> Path:
        name = "rectangles" if self.sequence == "rectangles" else f"b{self.sequence[1:]}"
        return RESULTS / f"{name}.txt"

    def receipts(self) -> Path:
        """Where its file of receipts is, if it has one."""
        return RESULTS / "receipts" / f"{self.sequence}-{self.n}.gz"

    def rests_on_receipts(self) -> bool:
        """Then its hash and its size are those of the receipts, and Lean's time is not known."""
        return self.receipts().exists()

    def job(self) -> str:
        """A job file for it. More keys may follow."""
        problem, sizes, *_ = self.question()
        keys = {
            "A001366": 'k = "n"',
            "A279405": "torus = true",
            "rectangles": f"columns = {self.n}",
        }
        return f'[[job]]\nproblem = "{problem}"\nn = "{sizes}"\n{keys.get(self.sequence, "")}\n'

    def indices(self) -> range:
        """The numbers of its lines in its file."""
        if self.sequence != "A274947":
            return range(self.n, self.n + 1)
        start = sum(earlier**2 + 1 for earlier in range(self.n))
        return range(start, start + self.n**2 + 1)

    def tabled(self) -> list[int]:
        """Its values in its file, or none if that ends before."""
        lines = self.file().read_text(encoding="utf-8").splitlines()
        rows = (map(int, line.split()) for line in lines if not line.startswith("#"))
        return [value for index, *values in rows if index in self.indices() for value in values]

    def append(self, values: list[int]) -> None:
        """Adds it to its file, which must end just before it."""
        if self.n > 1 and not Term(self.sequence, self.n - 1).tabled():
            sys.exit(f"{self} is proved, but {self.file().name} lacks the term before it")
        lines = [values] if len(self.indices()) == 1 else [[value] for value in values]
        with self.file().open("a", encoding="utf-8") as file:
            for index, line in zip(self.indices(), lines, strict=True):
                print(index, *line, file=file)

    def claims(self) -> list[str]:
        """Its problems, as Lean words them."""
        if self.sequence == "A274947":
            return [f"attacked {self.n} {k}" for k in range(self.n**2 + 1)]
        if self.sequence == "rectangles":
            narrow = [f"peaceable {rows} with {self.n} columns" for rows in range(1, self.n)]
            return [*narrow, f"peaceable {self.n}"]
        return [" ".join(self.question()).replace("--torus", "on the torus")]

    def values_in(self, verdict: str) -> list[int]:
        """Its values, by the conventions of the OEIS. Exits unless Lean's verdict settles it."""
        valid = r"^valid(?: if \d+ receipts? \w+ genuine)?: (.+) = (\d+)$"
        settled = dict(re.findall(valid, verdict, re.MULTILINE))
        if not all(claim in settled for claim in self.claims()):
            sys.exit(f"Lean did not confirm {self}:\n{verdict}")
        values = [int(settled[claim]) for claim in self.claims()]
        if self.sequence == "A001366":
            return [self.n**2 - values[0]]
        return [0] if self.sequence == "A308632" and self.n <= 2 else values


def read_rows(name: str) -> list[Row]:
    return list(csv.DictReader((RESULTS / name).read_text(encoding="utf-8").splitlines()))


def write_rows(name: str, rows: Iterable[Row]) -> None:
    """The table keeps its columns."""
    path, rows = RESULTS / name, list(rows)
    columns = path.read_text(encoding="utf-8").splitlines()[0].split(",")
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, columns, lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def verified() -> dict[Term, Row]:
    return {Term(row["sequence"], int(row["n"])): row for row in read_rows("verified.csv")}


def enter_proof(claim: str, evidence: Row) -> None:
    """Adds a run to the table of those behind the bounds, whose claims are in natural order.

    It replaces a claim that differs only after a colon.
    """
    runs = [*read_rows(PROOFS), {"claim": claim} | evidence]
    rows = {run["claim"].partition(":")[0]: run for run in runs}
    order = sorted(rows, key=lambda claim: re.sub(r"\d+", lambda digits: digits[0].zfill(9), claim))
    write_rows(PROOFS, (rows[claim] for claim in order))


def certificate_of(boards: Iterable[list[str]]) -> str:
    """A certificate that claims of each board, given by its rows, that its armies fit."""
    lines = ["queenside certificate 3"]
    for rows in boards:
        white, black = ("".join(rows).count(colour) for colour in "WB")
        lines.append(f"claim armies {len(rows)} {white} {black} from 1 to 1")
        lines.append(f"board {' '.join(rows)}")
    return "\n".join([*lines, "end\n"])


def boards_in(certificate: str) -> list[list[str]]:
    return [rows.split() for rows in re.findall(r"^board (.+)$", certificate, re.MULTILINE)]


@contextmanager
def locked() -> Iterator[None]:
    """Runs that share the folder take turns to write."""
    folder = os.open(RESULTS, os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        yield
    finally:
        os.close(folder)


def git(*arguments: str) -> str:
    return subprocess.check_output(["git", *arguments], cwd=ROOT, text=True).strip()


def clean_commit() -> str:
    """Exits if anything but the results differs from the commit."""
    if git("status", "--porcelain", "--", ".", ":!results"):
        sys.exit("commit your changes first, as each row names the commit that made it")
    return git("rev-parse", "--short", "HEAD")
