"""Okabe and Ito's palette, which colour-blind readers can tell apart, and pale tints of it to go behind text."""

BLUE = "#0072b2"
ORANGE = "#e69f00"
GREEN = "#009e73"
RED = "#d55e00"
PURPLE = "#cc79a7"
SKY = "#56b4e9"
YELLOW = "#f0e442"
GREY = "#8c8c8c"
INK = "#222222"
SERIES = (BLUE, ORANGE, GREEN, RED, PURPLE, SKY, GREY, YELLOW)


def tint(colour: str, strength: float = 0.35) -> str:
    """The colour mixed with white: strength 0 is white, and 1 the colour itself."""
    channels = (int(colour[start : start + 2], 16) for start in (1, 3, 5))
    return "#" + "".join(f"{round(255 - strength * (255 - channel)):02x}" for channel in channels)
