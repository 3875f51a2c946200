"""The colours, dashes and markers of series, on screen and in files alike.

The hues are Okabe and Ito's, which people with colour blindness can tell apart.
"""

ON_LIGHT = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#c98a00", "#3d9fd6", "#7b52ab", "#7a7a1f")
ON_DARK = ("#56b4e9", "#ff8c42", "#2fcf9f", "#e79ac5", "#f0c94a", "#9fd8f5", "#b693e6", "#c2c25c")

# Lengths of line and gap, in line widths. Style 0 is solid.
DASHES: tuple[tuple[float, ...], ...] = ((), (5, 3), (1.5, 2.5), (7, 2, 1.5, 2))
MARKERS = ("circle", "square", "triangle", "diamond", "star", "cross", "pentagon")
