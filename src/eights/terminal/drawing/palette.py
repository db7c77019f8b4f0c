"""The colours. Nothing is told by colour alone: each style goes with a shape or a word."""

from rich.style import Style
from textual.theme import Theme

# These stay green and near black on a terminal that rounds them to 256 colours.
FELT = "#0b522e"
SHADOW = "#082d1b"
RAIL = "#14201a"
CREAM = "#f4efdf"
SAGE = "#a3c9b2"
GOLD = "#ffd75f"
PAPER = "#fffdf6"
INK = "#1c1c1c"
RED = "#c8102e"
SALMON = "#ff9e94"

THEME = Theme(
    name="felt",
    primary=GOLD,
    secondary=SAGE,
    accent=GOLD,
    warning=GOLD,
    error=SALMON,
    foreground=CREAM,
    background=FELT,
    surface=SHADOW,
    panel=RAIL,
)

PLAIN = Style()
STRONG = Style(bold=True)
QUIET = Style(color=SAGE)
LINE = Style(color="#4c8f6d")
BRIGHT = Style(color=GOLD, bold=True)
ALARM = Style(color=SALMON, bold=True)
FLAG = Style(color=GOLD, bgcolor=INK, bold=True, reverse=True)
RED_FLAG = Style(color=RED, bgcolor=PAPER, bold=True, reverse=True)
BACK = Style(color="#4076ba", bgcolor="#1f3f8f")
BACK_EDGE = Style(color=PAPER, bgcolor="#1f3f8f")
BUTTON = Style(color=CREAM, bgcolor="#2c4a3b")
DISABLED = Style(color="#8fa399", dim=True)
