"""Proves one term of results/, and pipes its certificate into the Lean checker."""

import csv
import gzip
import hashlib
import json
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
RESULTS = ROOT / "results"
VERIFY = ROOT / "scripts" / "verify"

# The words after `queenside solve`, and the first n.
SEQUENCES = {
    "A250000": ("peaceable {n}", 1),
    "A308632": ("aggressor {n}", 1),
    "A274947": ("attacked {n}", 0),
    "A001366": ("attacked {n} {n}", 1),
    "A279405": ("peaceable {n} --torus", 1),
}

# Where A250000 has no certificate of its own, but shares that of A308632.
SHARED_SIDES = range(27, 31)

Row = dict[str, str]


@dataclass(frozen=True)
class Term:
    """A term of a sequence, or a row of the triangle A274947."""

    sequence: str
    n: int

    def __str__(self) -> str:
        if self.sequence == "A274947":
            return f"row {self.n} of A274947"
        return f"{self.sequence}({self.n})"

    def question(self) -> list[str]:
        return SEQUENCES[self.sequence][0].format(n=self.n).split()

    def b_file(self) -> Path:
        return RESULTS / f"b{self.sequence[1:]}.txt"

    def indices(self) -> range:
        """Where it stands in its b-file."""
        if self.sequence != "A274947":
            return range(self.n, self.n + 1)
        start = sum(earlier**2 + 1 for earlier in range(self.n))
        return range(start, start + self.n**2 + 1)

    def tabled(self) -> list[int] | None:
        """Its values in the b-file, if that reaches so far."""
        lines = self.b_file().read_text(encoding="utf-8").splitlines()
        pairs = (line.split() for line in lines if not line.startswith("#"))
        table = {int(index): int(value) for index, value in pairs}
        return [table[i] for i in self.indices()] if self.indices()[-1] in table else None

    def values_in(self, verdict: str) -> list[int]:
        """Its values, by the conventions of the OEIS, if Lean's verdict settles it."""
        if self.sequence == "A274947":
            claims = [f"attacked {self.n} {k}" for k in range(self.n**2 + 1)]
        else:
            claims = [" ".join(self.question()).replace("--torus", "on the torus")]
        found = re.search("".join(rf"^valid: {c} = (\d+)\n" for c in claims), verdict, re.MULTILINE)
        if not found:
            sys.exit(f"Lean did not confirm {self}:\n{verdict}")
        values = [int(value) for value in found.groups()]
        if self.sequence == "A001366":
            return [self.n**2 - values[0]]
        return [0] if self.sequence == "A308632" and self.n <= 2 else values


@dataclass(frozen=True)
class Run:
    """One certificate. It is made for the first term, and claims the others too."""

    terms: tuple[Term, ...]

    @staticmethod
    def of(term: Term) -> "Run":
        """An aggressor's evidence also settles the equal armies, which saves their own tree."""
        both = (Term("A308632", term.n), Term("A250000", term.n))
        return Run(both if term in both and term.n in SHARED_SIDES else (term,))

    def claims(self) -> list[str]:
        """The lines to add to the solver's certificate. Lean checks them like any other."""
        return [
            f"claim {' '.join(term.question())} from {value} to {value}"
            for term in self.terms[1:]
            for value in term.tabled() or []
        ]

    def command(self) -> str:
        """The same run in the shell."""
        question = " ".join(self.terms[0].question())
        added = "".join(f" | zcat | sed '1a {claim}'" for claim in self.claims())
        return f"queenside solve {question} --threads 1 --certificate -{added} | scripts/verify -"


@dataclass(frozen=True)
class Confirmation:
    """What one run showed, and what it cost."""

    verdict: str
    values: dict[Term, list[int]]
    answers: list[dict[str, Any]]
    sha256: str
    size: int
    solve_seconds: float
    check_seconds: float


def read_table(name: str) -> dict[Term, Row]:
    rows = csv.DictReader((RESULTS / name).read_text(encoding="utf-8").splitlines())
    return {Term(row["sequence"], int(row["n"])): row for row in rows}


def build_solver() -> str:
    """Returns the path of the release binary."""
    build = ["cargo", "build", "--release", "--locked", "--message-format=json-render-diagnostics"]
    messages = subprocess.run(build, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout
    paths = [json.loads(line).get("executable") for line in messages.splitlines()]
    return str(next(filter(None, paths)))


def build_checker() -> None:
    """Builds the proof now, so that no run is charged for it."""
    subprocess.run([VERIFY, "--axioms"], check=True, stdout=sys.stderr)


def confirm(run: Run, solver: str, threads: int) -> Confirmation:
    """Exits unless Lean accepts the whole certificate. Nothing of it is kept."""
    question = run.terms[0].question()
    solve = [solver, "solve", *question, f"--threads={threads}", "--json", "--certificate=-"]
    digest, size = hashlib.sha256(), 0
    with tempfile.TemporaryFile("w+") as results, tempfile.TemporaryFile("w+") as output:
        solving = subprocess.Popen(solve, stdout=subprocess.PIPE, stderr=results)
        checking = subprocess.Popen([VERIFY, "-"], stdin=subprocess.PIPE, stdout=output)
        assert solving.stdout and checking.stdin
        try:
            with solving.stdout, checking.stdin, gzip.open(solving.stdout) as certificate:
                chunk = certificate.readline() + "".join(f"{c}\n" for c in run.claims()).encode()
                while chunk:
                    digest.update(chunk)
                    size += len(chunk)
                    checking.stdin.write(chunk)
                    chunk = certificate.read(1 << 20)
        except (BrokenPipeError, EOFError):
            pass  # The program that ended early says why below.
        solve_seconds, check_seconds = cpu_seconds(solving), cpu_seconds(checking)
        results.seek(0)
        output.seek(0)
        answers, verdict = results.read(), output.read()
    if solving.returncode or checking.returncode:
        sys.exit(f"{run.terms[0]} is not confirmed:\n{answers}{verdict}")
    return Confirmation(
        verdict=verdict,
        values={term: term.values_in(verdict) for term in run.terms},
        answers=[json.loads(line) for line in answers.splitlines() if line.startswith("{")],
        sha256=digest.hexdigest(),
        size=size,
        solve_seconds=solve_seconds,
        check_seconds=check_seconds,
    )


def cpu_seconds(process: "subprocess.Popen[bytes]") -> float:
    """Waits for the process, and returns the time that it and its children used."""
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return usage.ru_utime + usage.ru_stime
