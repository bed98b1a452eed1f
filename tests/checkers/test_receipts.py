"""Tests what Lean makes of receipts, and of requests for them.

Usage: test_receipts.py QUEENSIDE
"""

import gzip
import random
import re
import subprocess
import sys
from pathlib import Path

from certificate_records import DATA, ROOT, VERIFY, Record, lean_program, mutate, pack, parse, run
from checkers_case import main
from receipts_case import ReceiptsCase
from support.results_folder import verified

FIXTURE = DATA / "receipts-v1.gz"
FIXTURE_CLAIMS = [
    "peaceable 7 on the torus = 4",
    "aggressor 9 = 12",
    "armies 60 700 700 do not fit",
]


def receipt(cube, armies="2 1 1 with 0", geometry="2 2 plane"):
    return f"receipt 1 : geometry {geometry} : armies {armies} defectors : {cube} : closed"


def file_of(*receipts, refute="2 1 1 by leaves", claim="peaceable 2 from 0 to 0"):
    return [
        "queenside receipts 1",
        f"refute armies {refute}",
        *receipts,
        "done",
        f"claim {claim}",
        "end",
    ]


def text_of(lines):
    return "".join(line + "\n" for line in lines).encode()


def lean(data, *mode):
    done = subprocess.run([lean_program(), *mode], input=data, capture_output=True, check=False)
    return done.returncode, done.stdout.decode()


def request(wanted, leaves):
    """Leaves of the 2 x 2 board, as in the manual."""
    records = [Record(wanted.replace("receipt", "prove")), *leaves, Record("done")]
    return gzip.decompress(pack(records))


LEFT = [
    Record(line, (b"", b""))
    for line in [
        "2 w0 w1' : cramped",
        "2 w0 b1 w2 w5 : cramped",
        "2 w0 b1 w2 b5' : cramped",
        "2 w0 b1 b2' : mirror 2 2",
    ]
]
HALVES = [receipt("2 w0"), receipt("2 b0'")]


class Joiner(ReceiptsCase):
    def rejects_file(self, lines, reason=""):
        code, verdict = lean(text_of(lines), "--trust-receipts")
        self.assertEqual(code, 1, lines)
        self.assertRegex(verdict, f"^invalid: .*{reason}")

    def test_a_claim_on_receipts_is_never_plainly_valid(self):
        line = "valid if 2 receipts are genuine: peaceable 2 = 0\n"
        self.assertEqual(lean(text_of(file_of(*HALVES))), (3, line))
        self.assertEqual(lean(text_of(file_of(*HALVES)), "--trust-receipts"), (0, line))
        open_claim = text_of(file_of(*HALVES, claim="peaceable 2 from 0 to 1"))
        line = "valid but open if 2 receipts are genuine: peaceable 2 is between 0 and 1\n"
        self.assertEqual(lean(open_claim, "--trust-receipts"), (3, line))

    def test_a_certificate_holds_no_receipt_and_a_file_of_receipts_no_leaf(self):
        self.rejects_file(["queenside certificate 2", *file_of(*HALVES)[1:]])
        self.rejects_file(file_of(receipt("2 b0'"), "leaves 15 0", "2 w0 : cramped"))

    def test_a_foreign_receipt_is_rejected(self):
        for foreign in [
            receipt("2 w0", armies="2 1 2 with 0"),
            receipt("2 w0", armies="2 2 1 with 0"),
            receipt("2 w0", armies="2 1 1 with 1"),
            receipt("2 w0", armies="2 1 2 with 1"),
            receipt("2 w0", armies="3 1 1 with 0", geometry="3 3 plane"),
            receipt("2 w0", geometry="2 3 plane"),
            receipt("2 w0", geometry="2 2 torus"),
            receipt("2 w0", geometry="2 2 plane x. .."),
            receipt("2 w0", geometry="2 2 plane W. .."),
        ]:
            self.rejects_file(file_of(foreign, HALVES[1]), "is about other")
            self.rejects_file(file_of(*HALVES, foreign), "is about other")

    def test_receipts_for_smaller_armies_do_not_carry_over(self):
        smaller = receipt("3", armies="3 2 1 with 0", geometry="3 3 plane")
        lines = file_of(smaller, refute="3 2 2 by leaves", claim="armies 3 2 2 from 0 to 0")
        self.rejects_file(lines, "is about other")

    def test_receipts_must_cover_each_root_with_their_marks(self):
        for cubes in [
            [],
            ["2 w0"],
            ["2 w0", "2 w0"],
            ["2 w0", "2 b0"],
            ["2 w0'", "2 b0'"],
            ["2 w0", "2 b1'"],
            ["2 w0", "3 b0'"],
            ["2 w0 w1", "2 w0' b1'", "2 b0'"],
            ["1"],
            ["2,0"],
        ]:
            self.rejects_file(file_of(*map(receipt, cubes)), "do not cover")

    def test_a_receipt_that_is_cut_short_is_rejected(self):
        whole = receipt("2 w0 w1")
        for length in range(len(whole)):
            self.rejects_file(file_of(whole[:length], *HALVES))
        for other in [whole.replace("receipt 1", "receipt 2"), whole + " w2", whole + " : closed"]:
            self.rejects_file(file_of(other, *HALVES), "malformed")

    def test_a_file_that_is_cut_short_is_rejected(self):
        lines = file_of(*HALVES)
        for length in range(1, len(lines)):
            self.rejects_file(lines[:length])

    def test_a_receipt_for_another_inequality_is_rejected(self):
        lines = gzip.decompress(FIXTURE.read_bytes()).decode().splitlines()
        place = next(
            index for index, line in enumerate(lines) if line.startswith("receipt 1 : tile")
        )
        for start in "weights ", "inequality ":
            other = re.sub(
                rf"{start}(\d+)", lambda it: it[0][:-1] + "01"[it[0][-1] == "0"], lines[place]
            )
            self.rejects_file([*lines[:place], other, *lines[place + 1 :]], "is about other")

    def test_no_change_to_a_file_of_genuine_receipts_gives_a_false_claim(self):
        original = parse(FIXTURE.read_bytes())
        genuine = {record.line for record in original if record.line.startswith("receipt ")}
        for seed in range(300):
            records, rng = list(original), random.Random(seed)
            mutate(records, rng)
            if any(it.line.startswith("receipt ") and it.line not in genuine for it in records):
                continue
            code, verdict = lean(gzip.decompress(pack(records)), "--trust-receipts")
            for claim in self.claims(verdict) if code == 0 else []:
                armies = re.fullmatch(r"armies 60 (\d+) (\d+) do not fit", claim)
                is_beyond_the_tile = armies and min(map(int, armies.groups())) >= 569
                self.assertTrue(claim in FIXTURE_CLAIMS or is_beyond_the_tile, seed)

    def test_the_stored_file_opens_as_people_save_it(self):
        text = gzip.decompress(FIXTURE.read_bytes())
        for saved in (
            FIXTURE.read_bytes(),
            text,
            b"\xef\xbb\xbf" + text.replace(b"\n", b" \r\n") + b"\r\n",
        ):
            Path("saved").write_bytes(saved)
            verdict = self.program("verify saved --replay 2", 3).stdout
            self.assertEqual(self.claims(verdict), FIXTURE_CLAIMS)
            done = run(VERIFY, "saved")
            self.assertEqual((done.returncode, done.stdout), (3, verdict))
        self.assertEqual(
            run(sys.executable, ROOT / "scripts/check_certificate.py", FIXTURE).returncode, 2
        )


class Issuer(ReceiptsCase):
    def test_it_answers_each_request_and_keeps_to_those_before_a_fault(self):
        good, printed = request(HALVES[0], LEFT), HALVES[0] + "\n"
        self.assertEqual(lean(good + good, "--issue"), (0, 2 * printed))
        for length in range(1, len(good), 7):
            code, output = lean(good + good[:length], "--issue")
            self.assertEqual(code, 1)
            self.assertRegex(output, f"^{printed}invalid: [^\n]*\n$")

    def test_it_gives_no_receipt_beyond_its_leaves(self):
        for wanted, leaves in [
            (receipt("2"), LEFT),
            (receipt("2 w0'"), LEFT),
            (receipt("1 w0"), LEFT),
            (HALVES[0], LEFT[1:]),
            (receipt("2 w0", armies="2 0 0 with 0"), LEFT),
            (receipt("2 w0", armies="2 1 0 with 0"), LEFT),
            (HALVES[0], [Record(HALVES[0])]),
        ]:
            code, output = lean(request(wanted, leaves), "--issue")
            self.assertEqual((code, output[:9]), (1, "invalid: "), wanted)

    def test_the_merger_gives_no_receipt_beyond_its_parts(self):
        def merge(wanted, parts):
            text = request(wanted, map(Record, parts))
            return lean(b"%d\n%s" % (len(text), text), "--merge")

        self.assertEqual(merge(receipt("2"), HALVES), (0, receipt("2") + "\n"))
        for wanted, parts in [
            (receipt("2"), HALVES[:1]),
            (receipt("2"), [HALVES[0], receipt("2 b0")]),
            (receipt("3"), HALVES),
            (receipt("2", armies="2 1 0 with 0"), HALVES),
            (receipt("2"), [receipt("2").replace("receipt", "prove")]),
        ]:
            self.assertEqual(merge(wanted, parts)[0], 1, parts)


class Replay(ReceiptsCase):
    def test_all_receipts_give_an_ordinary_verdict(self):
        verdict = self.program(f"verify {FIXTURE} --replay all").stdout
        self.assertEqual(verdict.splitlines(), [f"valid: {claim}" for claim in FIXTURE_CLAIMS])

    def test_only_a_replay_exposes_a_forged_receipt(self):
        forged = [receipt(root, "5 4 4 with 0", "5 5 plane") for root in (5, 6)]
        lines = file_of(*forged, refute="5 4 4 by leaves", claim="armies 5 4 4 from 0 to 0")
        Path("forged").write_bytes(text_of(lines))
        self.claims(self.program("verify forged --trust-receipts").stdout)
        for count in "2", "all":
            verdict = self.program(f"verify forged --trust-receipts --replay {count}", 1).stdout
            self.assertRegex(verdict, r"^invalid: the receipt on line \d: .*the armies fit: \S+\n$")

    def test_merging_does_not_hide_a_forged_receipt_from_a_replay(self):
        halves = [receipt(cube, "2 1 0 with 0") for cube in ("2 w0", "2 b0'")]
        text = request(receipt("2", "2 1 0 with 0"), map(Record, halves))
        code, merged = lean(b"%d\n%s" % (len(text), text), "--merge")
        self.assertEqual(code, 0)
        lines = file_of(merged.strip(), refute="2 1 0 by leaves", claim="armies 2 1 0 from 1 to 1")
        Path("forged").write_bytes(text_of([*lines[:3], "abandon", *lines[4:]]))
        self.assertIn("the armies fit", self.program("verify forged --replay 1", 1).stdout)

    def test_the_published_receipts_join_into_their_terms(self):
        published = [term for term in verified() if term.rests_on_receipts()]
        self.assertTrue(published)
        for term in published:
            done = subprocess.run([VERIFY, term.receipts()], capture_output=True, text=True)
            self.assertEqual(term.values_in(done.stdout), term.tabled(), term)

    def test_a_forged_inequality_is_exposed(self):
        text = gzip.decompress(FIXTURE.read_bytes()).decode()
        lowered = re.sub(r"(inequality \d+) (\d+)", lambda it: f"{it[1]} {int(it[2]) // 2}", text)
        Path("forged").write_text(lowered)
        self.program("verify forged", 3)
        self.assertIn("breaks its inequality", self.program("verify forged --replay 999", 1).stdout)


if __name__ == "__main__":
    main(__doc__)
