"""What a set is about: the topics of its questions, and the themes of its made-up tables.

Each attribute's values run from the one that speaks most against Yes to the one that speaks most
for it. The hidden rule keeps to that order, which is why the tables make sense.
"""

from dataclasses import dataclass
from typing import NamedTuple

TOPICS = {
    "impurity": "The table's impurity",
    "scores": "Each attribute's score",
    "root": "The root",
    "below": "A node below the root",
    "class": "The class of an example",
    "tree": "The whole tree",
}
USUAL_TOPICS = ("impurity", "scores", "root", "below", "class")


class Measure(NamedTuple):
    """A numeric attribute, in whole numbers."""

    name: str
    worst: int
    best: int


@dataclass(frozen=True)
class Theme:
    story: str
    target: str
    three_valued: dict[str, str]  # name: values, with spaces between
    two_valued: dict[str, str]
    measure: Measure


THEMES = {
    "picnic": Theme(
        "A family noted on which days it went for a picnic.",
        "Picnic",
        {"Sky": "Rainy Cloudy Clear", "Air": "Cold Cool Warm", "Park": "Packed Busy Quiet"},
        {"Wind": "Gusty Calm", "Day": "Weekday Weekend", "Grass": "Wet Dry"},
        Measure("Pollen", 95, 10),
    ),
    "loan": Theme(
        "A bank recorded which loans it approved.",
        "Approve",
        {"Income": "Low Medium High", "Credit": "Poor Fair Good", "Debt": "Heavy Some Light"},
        {"Job": "Casual Steady", "Home": "Rented Owned", "Customer": "New Known"},
        Measure("Deposit", 5, 60),
    ),
    "flat": Theme(
        "A student viewed some flats, and noted which made the shortlist.",
        "Shortlist",
        {"Rent": "Steep Fair Cheap", "Size": "Small Medium Large", "State": "Shabby Decent New"},
        {"Street": "Noisy Quiet", "Light": "Dim Bright", "Bills": "Extra Included"},
        Measure("Commute", 75, 10),
    ),
    "seedling": Theme(
        "A gardener recorded which seedlings thrived.",
        "Thrives",
        {"Light": "Shade Dappled Sun", "Soil": "Clay Sand Loam", "Water": "Rare Weekly Daily"},
        {"Site": "Exposed Sheltered", "Slugs": "Many Few", "Seed": "Old Fresh"},
        Measure("Spacing", 5, 60),
    ),
    "flight": Theme(
        "An airline logged which flights left on time.",
        "Punctual",
        {"Weather": "Storm Fog Fair", "Slot": "Evening Noon Dawn", "Airport": "Hub City Rural"},
        {"Inbound": "Late Early", "Season": "Peak Quiet", "Crew": "Standby Rostered"},
        Measure("Bags", 190, 40),
    ),
    "parcel": Theme(
        "A courier recorded which parcels arrived the next day.",
        "Arrives",
        {
            "Service": "Economy Standard Express",
            "Route": "Abroad National Local",
            "Posted": "Evening Afternoon Morning",
        },
        {"Address": "Partial Full", "Depot": "Busy Quiet", "Shape": "Bulky Compact"},
        Measure("Weight", 60, 3),
    ),
    "stargazing": Theme(
        "An astronomy club noted on which nights it saw the galaxy it was looking for.",
        "Seen",
        {"Moon": "Full Half New", "Sky": "Cloudy Hazy Clear", "Site": "City Suburb Country"},
        {"Optics": "Binoculars Telescope", "Hour": "Dusk Midnight", "Air": "Damp Dry"},
        Measure("Elevation", 10, 85),
    ),
    "bread": Theme(
        "A baker recorded which loaves rose well.",
        "Rises",
        {"Flour": "Rye Spelt Wheat", "Kitchen": "Cold Mild Warm", "Proof": "Short Medium Long"},
        {"Yeast": "Old Fresh", "Dough": "Stiff Soft", "Oven": "Dry Steamy"},
        Measure("Folds", 5, 60),
    ),
}
