"""Write the datasets that a rule defines: python datasets/generate.py [FOLDER]"""

import random
import sys
from collections.abc import Callable
from itertools import product
from pathlib import Path

Rows = list[list[str]]


def xor() -> Rows:
    rows = [[str(a), str(b), str(a ^ b)] for a, b in product((0, 1), repeat=2)]
    return [["A", "B", "A xor B"], *rows]


def multiplexer() -> Rows:
    """Two address bits say which of four data bits is the output."""
    rows = [[*bits, bits[2 + int(bits[0] + bits[1], 2)]] for bits in product("01", repeat=6)]
    return [["address1", "address0", "data0", "data1", "data2", "data3", "output"], *rows]


def tic_tac_toe() -> Rows:
    """Every board on which a game can end, when x moves first."""
    lines = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]

    def wins(board: str, player: str) -> bool:
        return any(all(board[square] == player for square in line) for line in lines)

    boards, ended = {"." * 9}, set()
    for player in "xoxoxoxox":
        boards = {b[:i] + player + b[i + 1 :] for b in boards for i in range(9) if b[i] == "."}
        ended |= {board for board in boards if wins(board, player) or "." not in board}
        boards -= ended
    squares = product(("top", "middle", "bottom"), ("left", "middle", "right"))
    rows = [
        [*(mark.replace(".", "blank") for mark in board), "yes" if wins(board, "x") else "no"]
        for board in sorted(ended, reverse=True)
    ]
    return [[*map("-".join, squares), "x wins"], *rows]


def monks(rule: Callable[..., bool], size: int = 432, noise: float = 0, seed: int = 0) -> Rows:
    """A sample of the 432 robots of the MONK's problems, with a share of the classes flipped."""
    robots = list(product(*(range(1, values + 1) for values in (3, 3, 2, 3, 4, 2))))
    chance = random.Random(seed)
    # random() is the one method whose sequence Python keeps from version to version.
    sample = sorted(robots, key=lambda _: chance.random())[:size]
    flipped = sample[: round(noise * size)]
    rows = [[*map(str, a), str(int(rule(*a) != (a in flipped)))] for a in sorted(sample)]
    return [["a1", "a2", "a3", "a4", "a5", "a6", "class"], *rows]


def monks1(a1: int, a2: int, a3: int, a4: int, a5: int, a6: int) -> bool:
    return a1 == a2 or a5 == 1


def monks3(a1: int, a2: int, a3: int, a4: int, a5: int, a6: int) -> bool:
    return (a5 == 3 and a4 == 1) or (a5 != 4 and a2 != 3)


def write_all(folder: Path) -> None:
    tables = {
        "xor": xor(),
        "multiplexer": multiplexer(),
        "tic_tac_toe": tic_tac_toe(),
        "monks1": monks(monks1, size=124, seed=1),
        "monks1_test": monks(monks1),
        "monks3": monks(monks3, size=122, noise=0.05, seed=3),
        "monks3_test": monks(monks3),
    }
    for name, rows in tables.items():
        text = "".join(",".join(row) + "\n" for row in rows)
        (folder / f"{name}.csv").write_text(text, newline="\n")


if __name__ == "__main__":
    write_all(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent)
