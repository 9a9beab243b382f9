"""The switches that shape a tree, shared by every command that grows one."""

import argparse
from dataclasses import fields

from id3core.errors import UserError
from id3core.learn.measures import CRITERIA
from id3core.learn.rules import RULE_SETS
from id3core.learn.settings import MISSING_POLICIES, PRUNING_METHODS, Settings


def add_learning_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("learning", argument_default=argparse.SUPPRESS).add_argument
    add("--rules", choices=RULE_SETS, help="whose ID3 to follow (default: textbook)")
    add("--criterion", choices=CRITERIA, help="how to score a split (default: gain)")
    add("--missing", choices=MISSING_POLICIES, help="missing values (default: their own branch)")
    add("--max-depth", type=int, metavar="N", help="make every node at this depth a leaf")
    add("--min-rows", type=int, metavar="N", help="split no node with fewer rows")
    add("--min-gain", type=float, metavar="X", help="make no split that scores less")
    add("--prune", choices=PRUNING_METHODS, help="how to prune (default: none)")
    add("--significance", type=float, metavar="P", help="for chi_square (default: 0.05)")
    add("--validation", type=float, metavar="SHARE", help="for reduced_error (default: 0.33)")
    add("--seed", type=int, metavar="N", help="for every random choice (default: 0)")
    add("--one-hot", action="store_true", help="a 0-or-1 attribute for each value")
    add("--positive", metavar="CLASS", help="learn this class against the rest")


def settings_from(args: argparse.Namespace) -> Settings:
    for switch, method in (("validation", "reduced_error"), ("significance", "chi_square")):
        if switch in args and getattr(args, "prune", None) != method:
            raise UserError(f"--{switch} does nothing without --prune {method}.")
    return Settings(**{f.name: getattr(args, f.name) for f in fields(Settings) if f.name in args})
