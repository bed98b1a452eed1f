#!/usr/bin/env python3
"""Takes one term of results/ from a fresh clone to Lean's verdict, or proves a sample of it again.

Exit codes: 0 confirmed, 1 not confirmed, 2 bad arguments, 3 only a sample was proved.
"""

import argparse
import math
import os
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from support.confirmation import OPEN, build_checker, build_solver, confirm
from support.results_folder import SEQUENCES, Term, verified

# A sample is dealt from a tree that is cut into cubes of about this many CPU seconds.
CUBE_SECONDS = 2
# What the replay of a receipt takes.
RECEIPT_SECONDS = 10


def duration(seconds: float) -> str:
    return (
        f"{math.ceil(seconds)} CPU seconds" if seconds < 120 else f"{seconds / 60:.0f} CPU minutes"
    )


def tell_cost(term: Term) -> None:
    row = verified()[term]
    solve = duration(float(row["solve_cpu_seconds"]))
    if term.rests_on_receipts():
        check, size = "roughly as long", "size not recorded"
    else:
        check = duration(float(row["check_cpu_seconds"]))
        size = f"{int(row['bytes']) / 1e6:,.1f} MB"
    print(f"Time: {solve} to prove {term}, and {check} to check it, at commit {row['commit']}.")
    print("Later versions can be several times as fast.")
    print(f"Disk: none for the certificate ({size}), which goes through a pipe.")
    print("The first run also takes 5 GB and about 10 CPU minutes, for Lean and both builds.")


def prove_whole(term: Term, threads: int) -> None:
    solver = build_solver()
    build_checker()
    found = confirm(term.run(), solver, threads)
    print(found.verdict, end="")
    if term.values_in(found.verdict) != term.tabled():
        sys.exit(f"That is not what results/{term.file().name} says of {term}.")
    print(f"Lean confirms {term} as it stands in results/{term.file().name}.")
    print(f"The unpacked certificate had {found.size} bytes and the SHA-256 {found.sha256}.")
    row = verified()[term]
    if term.rests_on_receipts():
        return
    if found.sha256 == row["sha256"]:
        print("That is the hash in results/verified.csv.")
    else:
        settings = f"--threads 1, QUEENSIDE_KERNEL={row['kernel']} and commit {row['commit']}"
        print(f"The recorded hash repeats only with {settings}.")


def replay_sample(term: Term, seconds: int, threads: int, seed: int) -> None:
    count = math.ceil(seconds / RECEIPT_SECONDS)
    print(f"Seed {seed}: Lean joins the receipts of {term}, and checks {count} afresh.", flush=True)
    options = [f"--replay={count}", f"--seed={seed}", f"--threads={threads}"]
    command = [build_solver(), "verify", str(term.receipts()), *options]
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    print(done.stdout, end="")
    if done.returncode not in (0, OPEN):
        sys.exit("The sample was not proved.")
    if term.values_in(done.stdout) != term.tabled():
        sys.exit(f"That is not what results/{term.file().name} says of {term}.")


def prove_shard(term: Term, seconds: int, threads: int, seed: int) -> None:
    """A shard of a batch takes every so-many-th cube, so a random shard is a random sample."""
    whole = sum(float(verified()[term][f"{step}_cpu_seconds"]) for step in ("solve", "check"))
    shards = max(2, math.ceil(whole / seconds))
    shard = random.Random(seed).randrange(shards)
    cost = duration(whole / shards)
    print(f"Seed {seed}: proving 1 in {shards} cubes of {term}, in about {cost}.", flush=True)
    solver = build_solver()
    with tempfile.TemporaryDirectory() as scratch:
        jobs, folder = Path(scratch, "jobs.toml"), Path(scratch, "sample")
        cubes = min(8192, max(4 * shards, math.ceil(whole / CUBE_SECONDS)))
        jobs.write_text(f"{term.job()}cubes = {cubes}\n", encoding="utf-8")
        options = [
            "--verify",
            f"--shard={shard}/{shards}",
            f"--seed={seed}",
            f"--threads={threads}",
        ]
        if subprocess.run([solver, "batch", "run", jobs, "--out", folder, *options]).returncode:
            sys.exit("The sample was not proved.")
        status = subprocess.run([solver, "batch", "status", folder], capture_output=True, text=True)
    print(status.stdout, end="")
    if not re.search(r"given [1-9]\d* receipts", status.stdout):
        sys.exit("That shard has no cube. Try another seed, or prove the whole term.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sequence", choices=SEQUENCES)
    parser.add_argument("n", type=int, help="the term, or the row of a triangle")
    parser.add_argument("--threads", type=int, default=os.cpu_count(), help="of the solver")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--cost", action="store_true", help="tell the time and disk, and stop")
    mode.add_argument("--sample", type=int, nargs="?", const=60, metavar="CPU_SECONDS")
    parser.add_argument("--seed", type=int, default=random.randrange(2, 10**6), help="of a sample")
    arguments = parser.parse_args()
    term = Term(arguments.sequence, arguments.n)
    if term not in verified():
        parser.error(f"results/ does not hold {term}")
    if arguments.sample is not None:
        build_checker()
        prove_sample = replay_sample if term.rests_on_receipts() else prove_shard
        prove_sample(term, max(1, arguments.sample), arguments.threads, arguments.seed)
        print("Lean accepted each cube of the sample. That is evidence, and no proof.")
        sys.exit(OPEN)
    tell_cost(term)
    if not arguments.cost:
        sys.stdout.flush()
        prove_whole(term, arguments.threads)


if __name__ == "__main__":
    main()
