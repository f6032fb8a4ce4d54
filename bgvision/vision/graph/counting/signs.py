"""What a layout's confidence is fitted to."""

from typing import Any, NamedTuple


class Signs(NamedTuple):
    always: Any
    decoder_log_odds: Any
    loose_outline: Any
    equal_brightness: Any
    """The sides may then be swapped, however clear the counts."""
    short_side: Any
    on_the_bar: Any
    buried: Any
    """Checkers that are counted on the points though no window sees them."""
