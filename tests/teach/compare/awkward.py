"""Seeded tables whose names look like counts, code, prefixes or drawing."""

import random

ATTRIBUTES = [
    *["Family size", "size", "if", "Education level", "Word count", "St. code", "row.id", "n"],
    *["rate %", "# rooms", "a__b", "depth", "gain", "Class", "else", "width (cm)", "|x|", "value"],
    *["x is y", "R AND D", "node", "samples"],
]
VALUES = [
    ["1-2", "3-4", "5+"],
    ["<50%", "50-80%", ">80%"],
    ["1st", "2nd", "3rd"],
    ["0-99", "100 rows", "fair 50%"],
    ["St. Louis", "46K...50K", "a.b"],
    ["if", "else", "size"],
    ["$", "$$", "$$$"],
    ["very high", "it's low"],
    ["1", "2", "3"],
    ["-1", "0"],
]
CLASSES = [["yes", "no"], ["50%", "100%"], ["size 1", "size 2", "if"], ["No. 1", "No. 2"]]


def awkward_table(seed, blanks=False, numbers=False):
    """A header and rows, with the class last. None is a blank cell, and floats are numbers."""
    chance = random.Random(seed)
    header = chance.sample(ATTRIBUTES, chance.randint(3, 4))
    pools = [chance.choice(VALUES) for _ in header]
    if numbers:
        pools[-1] = [0.5, 1.0, 2.25, 3.0, 4.0, 7.0]
    pools.append(chance.choice(CLASSES))
    rows = [[chance.choice(pool) for pool in pools] for _ in range(chance.randint(10, 24))]
    for row in chance.sample(rows, 3) if blanks else ():
        row[chance.randrange(2)] = None
    return [*header, "play"], rows
