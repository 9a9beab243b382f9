"""What a form should show of each setting, so that all of it is true under the other settings."""

from typing import NamedTuple

from id3core.data.dataset import Dataset
from id3core.learn.grow import least_rows
from id3core.learn.options import OPTIONS
from id3core.learn.settings import Settings


class SettingHelp(NamedTuple):
    line: str
    in_effect: str | None = None  # what holds instead, if the setting itself has no effect


def setting_help(name: str, settings: Settings, dataset: Dataset) -> SettingHelp:
    rules, least = settings.rule_set, least_rows(settings)
    match name:
        case "midpoints":
            return _thresholds(settings, dataset)
        case "validation" if dataset.validation:
            return SettingHelp("You named them on the Data page.", "Your own validation rows")
        case "validation":
            return SettingHelp("Or name the rows on the Data page.")
        case "prune" if rules.always_prunes and not settings.prunes:
            return SettingHelp("Splits that correct no row are still cut.")
        case "min_rows" if least and least > settings.min_rows:
            return SettingHelp(f"The minimum for a branch makes it {least:,}.")
        case "min_gain" if settings.measure.ratio:
            return SettingHelp("No split is made for a lower gain ratio.")
        case "min_gain" if settings.measure.power:
            return SettingHelp(f"The {settings.measure.impurity_name} must fall this much.")
        case "label_tie" if rules.binary_only:
            return SettingHelp("Here the first class is the one coded 0.")
        case "label_tie" if rules.mixed_leaf == "first_row":
            return SettingHelp("Not for a leaf that takes its first row's class.")
    return SettingHelp(settings.options[name].help)


def _thresholds(settings: Settings, dataset: Dataset) -> SettingHelp:
    selection = settings.selection(dataset)
    if selection.closest_values:
        line = "Each is written as a value in the table."
        return SettingHelp(line, "Between all neighbouring values")
    if selection.tries_every_midpoint:
        return SettingHelp("All are tried if a branch has a minimum.", "Every midpoint")
    lacks_numbers = any(column.numeric and column.has_missing for column in dataset.attributes)
    if lacks_numbers and settings.policy.moves_with_threshold:
        return SettingHelp("Where a value is missing, all are tried.")
    return SettingHelp(OPTIONS["midpoints"].help)
