"""The calls that verify."""

from collections.abc import Iterable
from typing import Literal, SupportsIndex

from . import _native
from ._arguments import BoardLike, Checks, File, board_text, optional, work
from ._results import Verdict


def check(
    path: File,
    *,
    columns: SupportsIndex | None = None,
    torus: bool = False,
    trust_journal: bool = False,
    reprove: SupportsIndex | Literal["all"] | None = None,
    cube: str | Iterable[str] = (),
    threads: SupportsIndex | None = None,
    seed: SupportsIndex | None = None,
) -> list[Verdict]:
    """Verify a certificate, typed boards, JSON results or a batch folder: a verdict for each item.

    A false item is a verdict, and an unreadable one raises ValueError.
    `all(check(path))` is true only if everything was verified.
    """
    if isinstance(reprove, str) and reprove != "all":
        raise ValueError(f'reprove must be a number or "all", not {reprove!r}')
    checks = Checks(
        optional("columns", columns),
        bool(torus),
        bool(trust_journal),
        reprove=None if isinstance(reprove, str) else optional("reprove", reprove),
        reprove_all=isinstance(reprove, str),
        cubes=[cube] if isinstance(cube, str) else list(cube),
    )
    found = _native.check(path, "", checks, work(threads, seed))
    return [Verdict(printed, board=board) for printed, board in found]


def check_board(
    board: BoardLike, *, columns: SupportsIndex | None = None, torus: bool = False
) -> Verdict:
    """Verify that no queen attacks one of the other colour.

    The board is text in any notation that `check` reads, a list of rows or a NumPy array, with
    1 or "W" for white and 2 or "B" for black. A rectangle needs `columns`.

    >>> check_board([[1, 0, 0], [0, 0, 2], [0, 2, 0]]).valid
    True
    >>> check_board("Q2/3/2q").message
    'the white queen on row 1, column 1 attacks the black queen on row 3, column 3'
    """
    checks = Checks(optional("columns", columns), bool(torus))
    found = _native.check(None, board_text(board), checks, work(threads=1))
    if len(found) != 1:
        raise ValueError(f"the text holds {len(found)} boards; `check` takes a file of several")
    [(printed, rows)] = found
    return Verdict(printed, board=rows)
