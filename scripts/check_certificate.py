#!/usr/bin/env python3
"""Check a queenside certificate by the rules of docs/certificates.md, in exact integers.

Usage: check_certificate.py FILE

Exit codes: 0 every claim is proved, 1 the file is false or damaged, 2 it cannot be checked,
3 it is valid but leaves a problem open. LRAT refutations and knight walks are not read.
"""

import gzip
import io
import os
import re
import sys
import zlib
from bisect import bisect_left
from collections import deque
from collections.abc import Callable
from functools import cache
from math import isqrt
from multiprocessing.pool import AsyncResult, Pool
from operator import mul

UNIT = 1 << 14
SCALE = 1 << 25
WHITE, BLACK, FREE = 1, -1, 0
TERMS = [(0, 0), (1, 1), (1, 0), (2, 2), (2, 0), (2, 1), (3, 3), (3, 0), (3, 1), (3, 2)]

Armies = tuple[int, int, int]  # n, white, black
Step = tuple[int, int, bool]  # line, colour, is it the second child?
Cube = tuple[int, tuple[Step, ...]]  # white rows and columns, steps
Matrix = list[list[int]]  # the lower triangle, by rows


class Invalid(Exception):
    """The certificate is false or damaged."""


class Unsupported(Exception):
    """Nothing is known about the certificate."""


def require(condition: object, fault: str) -> None:
    if not condition:
        raise Invalid(fault)


def number(word: str, signed: bool = False) -> int:
    pattern = "-?[0-9]{1,20}" if signed else "[0-9]{1,20}"
    require(re.fullmatch(pattern, word) and int(word) < 1 << 64, f"{word[:30]!r} is no number")
    return int(word)


def lines_through(n: int, row: int, column: int) -> tuple[int, ...]:
    return row, n + column, 3 * n - 1 + column - row, 4 * n - 1 + row + column


@cache
def squares(n: int) -> list[tuple[int, ...]]:
    return [lines_through(n, row, column) for row in range(n) for column in range(n)]


@cache
def line_images(n: int, symmetry: int) -> dict[int, int]:
    """Where each line goes, found by moving the squares."""
    images: dict[int, int] = {}
    for row in range(n):
        for column in range(n):
            r = n - 1 - row if symmetry & 1 else row
            c = n - 1 - column if symmetry & 2 else column
            across, down, diagonal, anti = lines_through(n, *((c, r) if symmetry & 4 else (r, c)))
            straights = (down, across) if symmetry & 4 else (across, down)
            diagonals = (anti, diagonal) if symmetry % 4 in (1, 2) else (diagonal, anti)
            images.update(zip(lines_through(n, row, column), straights + diagonals, strict=True))
    return images


def straights_that_suffice(armies: Armies) -> list[int]:
    n, white, black = armies
    return [s for s in range(2 * n + 1) if s * s // 4 >= white and (2 * n - s) ** 2 // 4 >= black]


class Labels:
    """The colours that a cube's steps give to the lines, and those that they force."""

    def __init__(self, n: int, cube: Cube) -> None:
        straights, steps = cube
        require(straights <= 2 * n, "a cube has more white rows and columns than exist")
        self.colours = colours = [FREE] * (6 * n - 2)
        for line, colour, _ in steps:
            require(line < len(colours) and colours[line] == FREE, "a step's line is not free")
            colours[line] = colour

        free, to_come = colours[: 2 * n].count(FREE), straights - colours[: 2 * n].count(WHITE)
        self.in_reach = 0 <= to_come <= free
        if to_come in (0, free):
            forced = WHITE if to_come else BLACK
            colours[: 2 * n] = [colour or forced for colour in colours[: 2 * n]]
            free = to_come = 0
        self.free_straights, self.straight_sum = free, 2 * to_come - free

        seen = [(colours[a], colours[b], colours[c], colours[d]) for a, b, c, d in squares(n)]
        self.admits = {own: [-own not in four for four in seen] for own in (WHITE, BLACK)}
        white, black = (
            {line for lines, ok in zip(squares(n), admits, strict=True) if ok for line in lines}
            for admits in self.admits.values()
        )
        for line in range(2 * n, len(colours)):
            if colours[line] == FREE and not (line in white and line in black):
                colours[line] = BLACK if line in black else WHITE


def check_cramped(armies: Armies, labels: Labels) -> None:
    room = sum(labels.admits[WHITE]) >= armies[1] and sum(labels.admits[BLACK]) >= armies[2]
    require(not (labels.in_reach and room), "a leaf has room for both armies")


def check_mirror(armies: Armies, cube: Cube, labels: Labels, symmetry: int, index: int) -> None:
    (n, white, black), (straights, steps) = armies, cube
    require(symmetry < (16 if white == black and straights == n else 8), "no such symmetry here")
    require(index < len(steps) and steps[index][2], "a mirror leaf must name a second step")
    swap = -1 if symmetry & 8 else 1
    firsts = [step for step in steps[:index] if not step[2]]
    for line, colour, _ in [*firsts, sibling(steps[index])]:
        image = labels.colours[line_images(n, symmetry)[line]]
        require(image == swap * colour, "a mirror leaf is not the image that it claims to be")


@cache
def minus_terms(free: int) -> list[list[int]]:
    """Minus the value of each term, for each colouring from all white to all black."""
    colourings = [[-1 if bits >> i & 1 else 1 for i in range(free)] for bits in range(1 << free)]
    terms = [(a, b) for a, b in TERMS if a < free]
    return [[-z[a] if a == b else -z[a] * z[b] for a, b in terms] for z in colourings]


def check_bound(armies: Armies, labels: Labels, weight: int, y: list[int], q: list[int]) -> None:
    n, white, black = armies
    free_lines = [line for line, colour in enumerate(labels.colours) if colour == FREE]
    require(labels.in_reach, "a bound leaf lies where its root's count is out of reach")
    require(0 <= weight <= UNIT and all(abs(v) <= 1 << 20 for v in y), "a number is out of range")
    require(len(y) == len(free_lines), "a leaf must number each free line")
    slot_of, last = {line: slot for slot, line in enumerate(free_lines)}, len(y)
    matrix = [[0] * slot + [2 * value] for slot, value in enumerate([*y, 0])]

    total, start = sum(y), 0
    for lines, is_white, is_black in zip(squares(n), *labels.admits.values(), strict=True):
        slots = [slot_of[line] for line in lines if line in slot_of]
        count = len(slots) * (len(slots) + 1) // 2
        numbers, start = q[start : start + count], start + count
        for (a, b), value in zip(TERMS, numbers, strict=False):
            matrix[last if a == b else slots[a]][slots[b]] -= value
        gains = [sum(map(mul, numbers, signs)) for signs in minus_terms(len(slots))]
        gains[0] += weight if is_white else 0
        gains[-1] += UNIT - weight if is_black else 0
        total += max(gains)
    require(start == len(q), "a leaf has the wrong count of numbers for its squares")

    if labels.free_straights:
        matrix = without_first_straight(matrix, labels.free_straights, labels.straight_sum)
    excess = total - weight * white - (UNIT - weight) * black
    require(2 * SCALE * excess < least_value(matrix), "a leaf's bound does not exclude the armies")


def without_first_straight(matrix: Matrix, straights: int, straight_sum: int) -> Matrix:
    share = [-1] * straights + [0] * (len(matrix) - 1 - straights) + [straight_sum]
    first = [row[0] for row in matrix]
    common = [s * first[0] + f for s, f in zip(share, first, strict=True)]
    return [
        [row[j] + share[i] * common[j] + share[j] * first[i] for j in range(1, i + 1)]
        for i, row in enumerate(matrix[1:], start=1)
    ]


def least_value(matrix: Matrix) -> int:
    """A lower bound on z' (SCALE matrix) z for z of +1 and -1, from a rounded Cholesky factor."""
    factor: list[tuple[list[int], int]] = []
    least = 0
    for *entries, diagonal in matrix:
        row: list[int] = []
        for entry, (above, root) in zip(entries, factor, strict=True):
            quotient, remainder = divmod(SCALE * entry - sum(map(mul, row, above)), root)
            row.append(quotient)
            least -= 2 * remainder
        row_squares = sum(map(mul, row, row))
        require(row_squares <= 1 << 60, "a leaf's factor is out of range")
        pivot = SCALE * diagonal - row_squares
        least += pivot
        if len(factor) < len(matrix) - 1:
            require(pivot > 0, "a leaf's matrix is not positive definite")
            factor.append((row, isqrt(pivot)))
            least -= isqrt(pivot) ** 2
    return least


def sibling(step: Step) -> Step:
    return step[0], -step[1], not step[2]


@cache
def read_step(word: str) -> Step:
    require(word[:1] in ("w", "b"), "a leaf's line is malformed")
    return number(word[1:].removesuffix("'")), WHITE if word[0] == "w" else BLACK, word[-1] == "'"


def check_block(armies: Armies, text: bytes, low: bytes, high: bytes) -> list[Cube]:
    """Checks each leaf of a block, and returns their cubes."""
    codes = (a + 256 * b for a, b in zip(low, high, strict=True))
    unread = [-(code + 1) // 2 if code % 2 else code // 2 for code in codes]
    require(text.endswith(b"\n"), "a block is not whole lines of text")
    cubes = []
    for line in text[:-1].decode("latin-1").split("\n"):
        path, _, reason = line.partition(" : ")
        straights, *steps = path.split(" ")
        cube = number(straights), tuple(map(read_step, steps))
        labels = Labels(armies[0], cube)
        match reason.split(" "):
            case ["cramped"]:
                check_cramped(armies, labels)
            case ["mirror", symmetry, index]:
                check_mirror(armies, cube, labels, number(symmetry), number(index))
            case ["bound", count, *words] if words and number(count) <= len(unread):
                weight, *y = (number(word, signed=True) for word in words)
                check_bound(armies, labels, weight, y, unread[: int(count)])
                del unread[: int(count)]
            case _:
                raise Invalid("a leaf's line is malformed")
        cubes.append(cube)
    require(not unread, "a block has numbers that belong to no leaf")
    return cubes


class Reader:
    def __init__(self, file: io.BufferedReader) -> None:
        self.file, self.unpacked = file, 0
        self.stream = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file

    def counted(self, data: bytes) -> bytes:
        self.unpacked += len(data)
        if self.unpacked > (1 << 18) + 64 * self.file.tell():
            raise Unsupported("it unpacks like a decompression bomb")
        return data

    def words(self) -> list[str]:
        line = self.counted(self.stream.readline(8192))
        require(line.endswith(b"\n"), "it is cut short, or a line is too long")
        return line[:-1].decode("latin-1").split(" ")

    def block(self, text: int, numbers: int) -> list[bytes]:
        require(0 < text + 2 * numbers <= 1 << 20, "a block must have from 1 byte to 1 MiB")
        parts = [self.counted(self.stream.read(size)) for size in (text, numbers, numbers)]
        require(sum(map(len, parts)) == text + 2 * numbers, "it is cut short")
        return parts


def check_refutation(armies: Armies, reader: Reader, pool: Pool) -> None:
    closed: set[Cube] = set()
    running: deque[AsyncResult[list[Cube]]] = deque()

    def collect(leaving: int) -> None:
        while len(running) > leaving:
            for straights, steps in running.popleft().get():
                while steps and (other := (straights, (*steps[:-1], sibling(steps[-1])))) in closed:
                    closed.remove(other)
                    steps = steps[:-1]
                closed.add((straights, steps))
            size = sum(len(steps) + 16 for _, steps in closed)
            require(size <= 1 << 24, "too many leaves wait for their siblings")

    while (words := reader.words()) != ["done"]:
        require(len(words) == 3 and words[0] == "leaves", "a refutation holds another record")
        text, low, high = reader.block(number(words[1]), number(words[2]))
        running.append(pool.apply_async(check_block, (armies, text, low, high)))
        collect(leaving=2 * (os.cpu_count() or 1))
    collect(leaving=0)
    for straights in straights_that_suffice(armies):
        is_swapped = armies[1] == armies[2] and straights < armies[0]
        require(is_swapped or (straights, ()) in closed, f"root {straights} is not covered")


def armies_on(rows: list[str]) -> Armies:
    n, letters = len(rows), "".join(rows)
    require(1 <= n <= 64 and all(re.fullmatch(f"[WB.]{{{n}}}", row) for row in rows), "bad board")
    queens = list(zip(letters, squares(n), strict=True))
    white, black = ({line for q, lines in queens if q == own for line in lines} for own in "WB")
    require(not white & black, "a white queen attacks a black one")
    return n, letters.count("W"), letters.count("B")


def within(a: Armies, b: Armies) -> bool:
    return a[0] == b[0] and min(a[1:]) <= min(b[1:]) and max(a[1:]) <= max(b[1:])


class Facts:
    def __init__(self) -> None:
        self.boards: set[Armies] = set()
        self.refuted: set[Armies] = set()

    def fits(self, armies: Armies) -> bool:
        alone = armies[0], armies[0] ** 2, 0
        return any(within(armies, board) for board in [alone, *self.boards])

    def refutes(self, armies: Armies) -> bool:
        return any(within(r, armies) for r in self.refuted) or not straights_that_suffice(armies)

    def largest(self, n: int, armies: Callable[[int], Armies]) -> tuple[int, int]:
        """The last size that is known to fit, and the last that is not refuted."""
        sizes = range(1, n * n + 1)
        fitting = bisect_left(sizes, True, key=lambda size: not self.fits(armies(size)))
        return fitting, bisect_left(sizes, True, key=lambda size: self.refutes(armies(size)))

    def bounds(self, name: str, numbers: list[int]) -> tuple[int, int]:
        match name, numbers:
            case "armies", [n, white, black] if n <= 64:
                return int(self.fits((n, white, black))), int(not self.refutes((n, white, black)))
            case "peaceable", [n] if 1 <= n <= 64:
                return self.largest(n, lambda size: (n, size, size))
            case "aggressor", [n] if 1 <= n <= 64:
                white, most_white = self.bounds("peaceable", [n])
                black, most_black = self.largest(n, lambda size: (n, white, size))
                return black if white == most_white else white, most_black
            case "attacked", [n, k] if n <= 64 and k <= n * n:
                black, most_black = self.largest(n, lambda size: (n, k, size))
                return n * n - most_black, n * n - black
        raise Invalid("a claim names no known problem")


def check(reader: Reader, pool: Pool) -> list[tuple[str, int, int]]:
    """Returns each claim as its problem and bounds, once all of them hold."""
    first = reader.words()
    require(first != ["queenside", "certificate", "1\r"], "its line ends were changed")
    if first != ["queenside", "certificate", "1"]:
        raise Unsupported("this checker reads only `queenside certificate 1`, and no knight walks")
    facts = Facts()
    claims: list[tuple[str, int, int]] = []
    while (words := reader.words()) != ["end"]:
        match words:
            case ["board", *rows]:
                facts.boards.add(armies_on(rows))
            case ["claim", *problem, "from", low, "to", high]:
                claims.append((" ".join(problem), number(low), number(high)))
                if len(claims) > 100_000:
                    raise Unsupported("it holds more than 100000 claims")
            case ["refute", "armies", n, white, black, "by", "leaves"]:
                armies = number(n), number(white), number(black)
                require(armies[0] <= 64, "n is above the limit of 64")
                require(not facts.refutes(armies), "a refutation adds nothing")
                check_refutation(armies, reader, pool)
                facts.refuted.add(armies)
            case ["refute", "armies", _, _, _, "by", "lrat", _, _, _, _]:
                raise Unsupported("this checker does not read LRAT; use `queenside check`")
            case _:
                raise Invalid(f"the line that starts {' '.join(words)[:40]!r} is no record")
    require(not reader.stream.read(1), "there is more after `end`")
    require(claims, "it claims nothing")
    for claim, lower, upper in claims:
        name, *numbers = claim.split(" ")
        least, most = facts.bounds(name, [number(word) for word in numbers])
        require(lower <= least and most <= upper, f"the evidence gives {claim}: {least} to {most}")
    return claims


def main() -> int:
    if len(sys.argv) != 2 or sys.argv[1].startswith("-"):
        print(__doc__, file=sys.stderr)
        return 2
    try:
        with open(sys.argv[1], "rb") as file, Pool() as pool:
            claims = check(Reader(file), pool)
    except (Invalid, EOFError, gzip.BadGzipFile, zlib.error) as fault:
        print(f"invalid: {fault}")
        return 1
    except (Unsupported, OSError, MemoryError) as error:
        print(f"error: {str(error) or 'out of memory'}", file=sys.stderr)
        return 2
    for claim, lower, upper in claims:
        if lower != upper:
            print(f"valid but open: {claim} is between {lower} and {upper}")
        elif claim.startswith("armies"):
            print(f"valid: {claim} {'fit' if lower else 'do not fit'}")
        else:
            print(f"valid: {claim} = {lower}")
    return 0 if all(lower == upper for _, lower, upper in claims) else 3


if __name__ == "__main__":
    sys.exit(main())
