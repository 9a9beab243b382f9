"""The switches that shape a tree, shared by every command that grows one."""

import argparse

from id3core.data.dataset import Dataset
from id3core.errors import UserError
from id3core.learn.measures import NUMBER_CRITERIA
from id3core.learn.options import FOR_ANY_TARGET, OFFERED, OPTIONS
from id3core.learn.settings import BY_RULES, Settings, check_offered


def add_learning_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("learning", argument_default=argparse.SUPPRESS).add_argument
    for name, option in FOR_ANY_TARGET.items():
        if option.kind is bool:
            add(_switch(name), action=argparse.BooleanOptionalAction, help=_help(name))
        else:
            shown = None if option.choices else {int: "N", float: "X", str: "NAME"}[option.kind]
            add(
                _switch(name),
                type=option.kind,
                choices=option.choices,
                metavar=shown,
                help=_help(name),
            )


def _help(name: str) -> str:
    option, usual = OPTIONS[name], getattr(Settings(), name)
    words = option.help.replace("%", "%%")  # argparse reads % as a format
    if option.pruners:
        words += f" For --prune {' or '.join(option.pruners)}."
    if len(kinds := [kind for kind, offered in OFFERED.items() if name in offered]) == 1:
        words += f" Only to predict {kinds[0]}."
    if name == "criterion":
        words += f" The last {len(NUMBER_CRITERIA)} are for a target that is a number."
    if usual is None or option.kind is bool:
        return words
    if getattr(Settings, name) is BY_RULES:
        return f"{words} (default: the rule set's; {usual} under textbook)"
    return f"{words} (default: {usual})"


def _switch(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def settings_from(args: argparse.Namespace, dataset: Dataset | None = None) -> Settings:
    """Given the table, a switch that makes no sense for its target is refused."""
    given = {name: getattr(args, name) for name in OPTIONS if name in args}
    settings = Settings(**given)
    if dataset is not None:
        check_offered(given, dataset)
        settings = settings.suited(dataset)
    for name in given:
        if OPTIONS[name].pruners and not settings.uses(name):
            methods = " or ".join(OPTIONS[name].pruners)
            raise UserError(f"{_switch(name)} does nothing without --prune {methods}.")
    return settings
