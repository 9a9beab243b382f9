"""Every colour of the pictures. Text always says what a colour does."""

from id3core.learn.tree import Tree

# Okabe and Ito's palette, then Paul Tol's muted one: both are safe for colour-blind readers.
_CLASSES = (
    "#E69F00", "#0072B2", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442", "#999999",
    "#882255", "#44AA99", "#999933", "#AA4499",
)  # fmt: skip
# The middle of viridis, which shows on light and dark alike, for a target that is a number.
LOW_TO_HIGH = ("#5a54b8", "#2f83b3", "#1fa187", "#7cc242", "#e8c400")

# The page's style sheet finds these in the SVG, and swaps them for the theme's own.
INK = "#1f2933"
LINE = "#7b8794"
PAPER = "#ffffff"
ACCENT = "#5b3fd1"


def ink_on(colour: str) -> str:
    """Black or white, whichever reads better on a colour."""
    red, green, blue = ((channel / 255) ** 2.2 for channel in bytes.fromhex(colour[1:7]))
    return "#000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18 else "#fff"


def class_colour(number: int) -> str:
    """`number` is from `Dataset.colour_of`, which need not be the class's own position."""
    return _CLASSES[number % len(_CLASSES)] if number >= 0 else LINE


def leaf_colour(tree: Tree, node: int) -> str:
    return class_colour(tree.dataset.colour_of(tree.label[node]))
