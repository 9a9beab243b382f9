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
    title: str
    story: str
    target: str
    three_valued: dict[str, str]  # name: values, with spaces between
    two_valued: dict[str, str]
    measure: Measure


THEMES = {
    "picnic": Theme(
        "Picnics",
        "A family recorded on which days it went for a picnic.",
        "Picnic",
        {"Sky": "Rainy Cloudy Clear", "Air": "Cold Cool Warm", "Park": "Crowded Busy Quiet"},
        {"Wind": "Strong Weak", "Day": "Weekday Weekend", "Grass": "Wet Dry"},
        Measure("Pollen", 95, 10),
    ),
    "loan": Theme(
        "Loans",
        "A bank recorded which loans it approved.",
        "Approve",
        {"Income": "Low Medium High", "Credit": "Bad Average Good", "Debt": "Large Moderate Small"},
        {"Job": "Temporary Permanent", "Home": "Rented Owned", "Customer": "New Regular"},
        Measure("Deposit", 5, 60),
    ),
    "flat": Theme(
        "Apartments",
        "A student visited some apartments, and recorded which ones were suitable.",
        "Suitable",
        {"Rent": "High Average Low", "Size": "Small Medium Large", "Condition": "Bad Good New"},
        {"Street": "Noisy Quiet", "Rooms": "Dark Bright", "Heating": "Extra Included"},
        Measure("Distance", 75, 10),
    ),
    "seedling": Theme(
        "Plants",
        "A gardener recorded which young plants grew well.",
        "Grows",
        {"Light": "Low Medium High", "Soil": "Bad Average Good", "Water": "Rarely Weekly Daily"},
        {"Wind": "Strong Weak", "Insects": "Many Few", "Seed": "Old Fresh"},
        Measure("Space", 5, 60),
    ),
    "flight": Theme(
        "Flights",
        "An airline recorded which flights left on time.",
        "OnTime",
        {"Weather": "Storm Fog Sun", "Time": "Evening Noon Morning", "Airport": "Big Medium Small"},
        {"Boarding": "Slow Fast", "Season": "Busy Quiet", "Plane": "Old New"},
        Measure("Bags", 190, 40),
    ),
    "parcel": Theme(
        "Packages",
        "A delivery company recorded which packages arrived the next day.",
        "Arrives",
        {
            "Service": "Economy Standard Express",
            "Route": "International National Local",
            "Sent": "Evening Afternoon Morning",
        },
        {"Address": "Incomplete Complete", "Traffic": "Heavy Light", "Size": "Large Small"},
        Measure("Weight", 60, 3),
    ),
    "stargazing": Theme(
        "Astronomy",
        "An astronomy club recorded on which nights it could see a distant galaxy.",
        "Seen",
        {"Moon": "Full Half New", "Sky": "Cloudy Foggy Clear", "Place": "City Village Mountain"},
        {"Telescope": "Small Large", "Time": "Evening Midnight", "Air": "Humid Dry"},
        Measure("Angle", 10, 85),
    ),
    "bread": Theme(
        "Bread",
        "A baker recorded when the bread was good.",
        "Good",
        {"Flour": "Corn Mixed Wheat", "Kitchen": "Cold Cool Warm", "Rest": "Short Medium Long"},
        {"Yeast": "Old Fresh", "Water": "Little Enough", "Oven": "Low High"},
        Measure("Minutes", 5, 60),
    ),
}
