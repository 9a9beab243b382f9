"""Every colour of the pictures. Text always says what a colour does."""

# Okabe and Ito's palette, then Paul Tol's muted one: both are safe for colour-blind readers.
_CLASSES = (
    "#E69F00", "#0072B2", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442", "#999999",
    "#882255", "#44AA99", "#999933", "#AA4499",
)  # fmt: skip

# The page's style sheet finds these in the SVG, and swaps them for the theme's own.
INK = "#1f2933"
LINE = "#7b8794"
PAPER = "#ffffff"
ACCENT = "#5b3fd1"


def class_colour(index: int) -> str:
    return _CLASSES[index % len(_CLASSES)] if index >= 0 else LINE
