#!/usr/bin/env python3
"""Test that `queenside check` and check_certificate.py accept and reject the same certificates.

Usage: test_certificates.py QUEENSIDE

Each altered certificate is compressed afresh, so its checksums hold and only the logic can refuse.
"""

import contextlib
import gzip
import io
import json
import random
import re
import subprocess
import sys
import tempfile
import unittest
from multiprocessing.pool import ThreadPool
from pathlib import Path

import check_certificate

SCRIPT = Path(check_certificate.__file__)
DATA = SCRIPT.parent.parent / "tests" / "data"


def run(*words):
    return subprocess.run(words, capture_output=True, text=True, check=False)


def parse(packed):
    """The records as [line, low, high]. A block becomes its leaves, each with its own bytes."""
    stream, records = io.BytesIO(gzip.decompress(packed)), []
    for line in stream:
        if not line.startswith(b"leaves "):
            records.append([line.decode().rstrip(), None, None])
            continue
        size, numbers = map(int, line.split()[1:])
        text = stream.read(size).decode()
        low, high = (io.BytesIO(stream.read(numbers)) for _ in range(2))
        for leaf in text.splitlines():
            count = int(leaf.split("bound ")[1].split()[0]) if "bound" in leaf else 0
            records.append([leaf, low.read(count), high.read(count)])
    return records


def pack(records):
    parts = []
    for line, low, high in records:
        text = line.encode() + b"\n"
        parts += [text] if low is None else [b"leaves %d %d\n" % (len(text), len(low)), text]
        parts += [low or b"", high or b""]
    return gzip.compress(b"".join(parts), compresslevel=1)


def first(records, pattern):
    return next(record for record in records if re.search(pattern, record[0]))


def shift_claim(records, by):
    claims = [record for record in records if record[0].startswith("claim")]
    claim = claims[len(claims) // 8]
    problem, value = claim[0].split(" from ")[0], int(claim[0].split()[-1]) + by
    claim[0] = f"{problem} from {value} to {value}"


def drop_subtree(records):
    root_and_step = " ".join(first(records, r"^\d+ \S+ [wb].* : bound")[0].split()[:2]) + " "
    records[:] = [record for record in records if not record[0].startswith(root_and_step)]


def misapply_symmetry(records):
    leaf = first(records, ": mirror [124] 0")
    leaf[0] = re.sub(r"mirror \d+", "mirror 7" if "mirror 4" in leaf[0] else "mirror 4", leaf[0])


def zero_leaf(records):
    leaf = first(records, ": bound")
    path, numbers = leaf[0].split(" : bound ")
    count, weight, *lines = numbers.split()
    zeros = bytes(int(count))
    leaf[:] = f"{path} : bound {count} {weight}" + " 0" * len(lines), zeros, zeros


def mutate(records, rng):
    """Changes one word or byte, or drops or repeats one record."""
    index = rng.randrange(1, len(records))
    record, choice = records[index], rng.random()
    if choice < 0.1:
        records[index : index + 1] = rng.choice([[], [record, record]])
    elif choice < 0.4 and record[1]:
        plane = rng.choice([1, 2])
        data = bytearray(record[plane])
        data[rng.randrange(len(data))] ^= 1 << rng.randrange(8)
        record[plane] = bytes(data)
    else:
        words = record[0].split(" ")
        place = rng.randrange(len(words))
        word, shift = words[place], rng.choice([-1, 1]) * rng.choice([1, 1, 2, 8, 50, 400, 3000])
        shifted = re.sub(r"-?\d+", lambda old: str(int(old[0]) + shift), word)
        odd = [word + "'", word.replace("w", "b"), word.replace(".", "W", 1), "0" + word, "-0", ""]
        words[place] = shifted if rng.random() < 0.7 else rng.choice([*odd, str(1 << 64)])
        record[0] = " ".join(words)


class BothCheckers(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.path = Path(folder.name) / "proof.gz"

    def solve(self, words, code=0):
        done = run(BINARY, "solve", *words.split(), "--certificate", self.path)
        self.assertEqual(done.returncode, code, done.stderr)
        return self.path.read_bytes()

    def expect(self, code, cause):
        for checker in [BINARY, "check"], [sys.executable, SCRIPT]:
            done = run(*checker, self.path)
            self.assertEqual(done.returncode, code, done)
            self.assertRegex(done.stdout + done.stderr, cause)
            self.assertNotIn("Traceback", done.stderr)

    def test_true_proofs_pass_and_altered_ones_fail(self):
        alterations = [
            (lambda records: shift_claim(records, 1), "evidence gives"),
            (lambda records: shift_claim(records, -1), "evidence gives"),
            (drop_subtree, "not cover"),
            (misapply_symmetry, "not the image"),
            (zero_leaf, "not positive definite"),
        ]
        for problem, value in ("aggressor 11", 19), ("attacked 8", 53), ("peaceable 12", 21):
            packed = self.solve(problem)
            self.expect(0, f"= {value}")
            for alter, cause in alterations:
                with self.subTest(problem=problem, cause=cause):
                    records = parse(packed)
                    alter(records)
                    self.path.write_bytes(pack(records))
                    self.expect(1, cause)

    def test_small_boards_and_open_problems(self):
        for problem in "aggressor 1..7", "attacked 0..5", "armies 0..6 3 4":
            self.solve(problem)
            self.expect(0, "valid: ")
        for problem in "aggressor 30", "attacked 16", "armies 30 140 140":
            self.solve(f"{problem} --time-limit 0.05", code=3)
            self.expect(3, "valid but open")

    def test_damaged_and_unknown_files(self):
        packed = self.solve("peaceable 6")
        bomb = b"queenside certificate 1\n" + b"board W\n" * 1_000_000
        for contents, code, cause in [
            (packed[: len(packed) // 2], 1, "invalid"),
            (packed[:-6] + bytes([packed[-6] ^ 1]) + packed[-5:], 1, "invalid"),
            (gzip.compress(b"queenside certificate 2\nend\n"), 2, "only"),
            (gzip.compress(bomb), 2, "bomb"),
        ]:
            self.path.write_bytes(contents)
            self.expect(code, cause)

    def test_the_script_says_what_it_does_not_read(self):
        for name, cause in ("certificate-v1-lrat.gz", "LRAT"), ("walk-v1.gz", "walks"):
            done = run(sys.executable, SCRIPT, DATA / name)
            self.assertEqual((done.returncode, done.stdout), (2, ""))
            self.assertIn(cause, done.stderr)

    def test_verdicts_agree_on_random_changes(self):
        packed, rng, verdicts = (DATA / "certificate-v1.gz").read_bytes(), random.Random(1), {}
        with ThreadPool(1) as pool:
            for number in range(400):
                records, path = parse(packed), self.path.with_name(f"{number}.gz")
                mutate(records, rng)
                path.write_bytes(pack(records))
                verdicts[str(path)] = False
                with path.open("rb") as file, contextlib.suppress(check_certificate.Invalid):
                    check_certificate.check(check_certificate.Reader(file), pool)
                    verdicts[str(path)] = True
        entries = map(json.loads, run(BINARY, "check", "--json", *verdicts).stdout.splitlines())
        self.assertEqual({entry["file"]: entry["valid"] for entry in entries}, verdicts)
        self.assertTrue(40 < sum(verdicts.values()) < 360, "both verdicts must be common")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    BINARY = str(Path(sys.argv.pop(1)).resolve())
    unittest.main()
