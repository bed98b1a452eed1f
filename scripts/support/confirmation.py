"""Runs the solver, and pipes its certificate into the Lean checker."""

import atexit
import gzip
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
VERIFY = ROOT / "scripts" / "verify"
# The exit code of a true result that settles nothing.
OPEN = 3


@dataclass(frozen=True)
class Run:
    """The words after `queenside`, and a claim to add to the certificate for Lean to check too."""

    words: tuple[str, ...]
    claim: str | None = None

    def command(self) -> str:
        """The same run in the shell. One thread gives the leaves a fixed order, and so a hash."""
        added = f" | zcat | sed '1a {self.claim}'" if self.claim else ""
        solve = f"queenside {' '.join(self.words)} --threads 1 --certificate -"
        return f"{solve}{added} | scripts/verify -"


@dataclass(frozen=True)
class Confirmation:
    """What one run showed, and what it cost."""

    run: Run
    verdict: str
    # The certificate without its leaves.
    outline: str
    sha256: str
    size: int
    solve_seconds: float
    check_seconds: float
    # Kernels round differently, so the hash depends on it.
    kernel: str

    def claims(self) -> list[str]:
        """What Lean confirmed, in its words."""
        return re.findall(r"^valid(?: but open)?: (.+)$", self.verdict, re.MULTILINE)

    def evidence(self, commit: str) -> dict[str, str]:
        """The columns that every table of confirmed runs has."""
        return {
            "sha256": self.sha256,
            "bytes": str(self.size),
            "solve_cpu_seconds": f"{self.solve_seconds:.2f}",
            "check_cpu_seconds": f"{self.check_seconds:.2f}",
            "kernel": self.kernel,
            "commit": commit,
            "command": self.run.command(),
        }


def build_solver() -> str:
    """Returns a copy of the release binary, which no later build replaces during a long run."""
    build = ["cargo", "build", "--release", "--locked", "--message-format=json-render-diagnostics"]
    messages = subprocess.run(build, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout
    paths = [json.loads(line).get("executable") for line in messages.splitlines()]
    built = Path(next(filter(None, paths)))
    folder = tempfile.mkdtemp(dir=built.parent)
    atexit.register(shutil.rmtree, folder)
    return shutil.copy(built, folder)


def kernel_of(solver: str) -> str:
    return subprocess.check_output([solver, "--version"], text=True).split()[-1]


def build_checker() -> None:
    """Builds the proof now, so that no run is charged for it."""
    subprocess.run([VERIFY, "--axioms"], check=True, stdout=sys.stderr)


def records(certificate: gzip.GzipFile, claim: str | None) -> Iterator[bytes]:
    """Each line with the block that it announces, and the further claim after the first."""
    yield certificate.readline()
    if claim:
        yield f"{claim}\n".encode()
    for line in certificate:
        if line.startswith(b"leaves "):
            text, numbers = map(int, line.split()[1:])
            line += certificate.read(text + 2 * numbers)
        yield line


def confirm(run: Run, solver: str, threads: int, *options: str) -> Confirmation:
    """Exits unless Lean accepts the whole certificate, open or not. Its leaves are not kept."""
    solve = [solver, *run.words, f"--threads={threads}", "--certificate=-", *options]
    digest, size, outline = hashlib.sha256(), 0, ""
    with tempfile.TemporaryFile("w+") as results, tempfile.TemporaryFile("w+") as output:
        solving = subprocess.Popen(solve, stdout=subprocess.PIPE, stderr=results)
        checking = subprocess.Popen([VERIFY, "-"], stdin=subprocess.PIPE, stdout=output)
        assert solving.stdout and checking.stdin
        try:
            with solving.stdout, checking.stdin, gzip.open(solving.stdout) as certificate:
                for record in records(certificate, run.claim):
                    digest.update(record)
                    size += len(record)
                    outline += "" if record.startswith(b"leaves ") else record.decode()
                    checking.stdin.write(record)
        except (BrokenPipeError, EOFError):
            pass  # The program that ended early says why below.
        solve_seconds, check_seconds = cpu_seconds(solving), cpu_seconds(checking)
        results.seek(0)
        output.seek(0)
        answers, verdict = results.read(), output.read()
    if {solving.returncode, checking.returncode} - {0, OPEN}:
        sys.exit(f"`{' '.join(run.words)}` is not confirmed:\n{answers}{verdict}")
    return Confirmation(
        run=run,
        verdict=verdict,
        outline=outline,
        sha256=digest.hexdigest(),
        size=size,
        solve_seconds=solve_seconds,
        check_seconds=check_seconds,
        kernel=kernel_of(solver),
    )


def cpu_seconds(process: "subprocess.Popen[bytes]") -> float:
    """Waits for the process, and returns the time that it and its children used."""
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return usage.ru_utime + usage.ru_stime
