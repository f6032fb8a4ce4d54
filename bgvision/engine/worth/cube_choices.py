"""What each cube choice costs the player who makes it."""

from typing import Literal

from bgvision.engine.advice import CubeAction

Choice = Literal["double", "no-double", "take", "pass", "beaver"]


def doubled_equity(action: CubeAction) -> float:
    """The doubler's, against the best answer."""
    return min(action.double_take, action.double_pass)


def equity_after(action: CubeAction, choice: Choice) -> float:
    """The doubler's. A beaver doubles the stakes again, and leaves the cube with the taker."""
    taken = action.double_take / 2 if action.beaver else action.double_take
    equities = {
        "double": doubled_equity(action),
        "no-double": action.no_double,
        "take": taken,
        "pass": action.double_pass,
        "beaver": 2 * taken,
    }
    return equities[choice]


def right_choice(action: CubeAction, choice: Choice) -> Choice:
    """The best of `choice` and its alternatives."""
    if choice in ("double", "no-double"):
        return "double" if action.double else "no-double"
    return "beaver" if action.beaver else "take" if action.take else "pass"


def cube_loss(action: CubeAction, choice: Choice) -> float:
    """In normalised equity; 0 for the right choice."""
    if choice in ("double", "no-double"):
        return max(action.no_double, doubled_equity(action)) - equity_after(action, choice)
    return max(0.0, equity_after(action, choice) - doubled_equity(action))
