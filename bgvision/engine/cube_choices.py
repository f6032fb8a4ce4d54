"""What each cube choice costs the player who makes it."""

from bgvision.engine.advice import CubeAction
from bgvision.game.notation import CubeChoice


def doubled_equity(action: CubeAction) -> float:
    """The doubler's, against the better answer."""
    return min(action.double_take, action.double_pass)


def cube_loss(action: CubeAction, choice: CubeChoice) -> float:
    """In normalised equity; 0 for the right choice."""
    gain_by_doubling = doubled_equity(action) - action.no_double
    gain_by_passing = action.double_take - action.double_pass
    losses = {
        "double": -gain_by_doubling,
        "no-double": gain_by_doubling,
        "take": gain_by_passing,
        "pass": -gain_by_passing,
    }
    return max(0.0, losses[choice])


def right_choice(action: CubeAction, choice: CubeChoice) -> CubeChoice:
    """The better of `choice` and its alternative."""
    if choice in ("take", "pass"):
        return "take" if action.take else "pass"
    return "double" if action.double else "no-double"
