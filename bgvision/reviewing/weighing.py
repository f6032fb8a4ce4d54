"""Weigh a short rollout against a search, each by the inverse of its squared error."""

from bgvision.reviewing.questions import Answer

SEARCH_ERROR = 0.02
"""Of an equity at 2 plies, against long rollouts."""
CUBE_EQUITIES = ("no_double", "double_take")
ERRORS = ("standard_error", "take_standard_error")


def _weight(errors: list[float]) -> float:
    """One for all the choices: they had the same dice, and that luck cancels only at equal weights."""
    return SEARCH_ERROR**2 / (SEARCH_ERROR**2 + sum(error * error for error in errors) / len(errors))


def _mixed(searched: Answer, rolled: Answer, equities: tuple[str, ...], weight: float) -> Answer:
    def mix(one: float, other: float) -> float:
        return one + weight * (other - one)

    settings = {name: rolled["rollout"][name] for name in ("games", "seed", "horizon")}
    errors = {name: weight * error for name in ERRORS if (error := rolled["rollout"][name]) is not None}
    figures = {name: mix(searched[name], rolled[name]) for name in equities}
    chances = list(map(mix, searched["chances"], rolled["chances"]))
    return searched | figures | {"chances": chances, "rollout": settings | errors | {"weight": weight}}


def _plays(searched: list[Answer], rolled: list[Answer]) -> list[Answer]:
    """A play that was not rolled out stays as far behind the search's best as it was."""
    games = {str(play["steps"]): play for play in rolled if play["rollout"]}
    weight = _weight([play["rollout"]["standard_error"] for play in games.values()])
    plays: list[Answer] = []
    for play in searched:
        if own := games.get(str(play["steps"])):
            plays.append(_mixed(play, own, ("equity",), weight))
        else:
            plays.append(play | {"equity": plays[0]["equity"] - play["loss"]})
    plays.sort(key=lambda play: -play["equity"])
    return [play | {"loss": plays[0]["equity"] - play["equity"]} for play in plays]


def weighed(searched: Answer, rolled: Answer) -> Answer:
    """`rolled` is of the same cube, or of some of the same plays, with the search's best among them."""
    if "plays" in searched:
        return {"plays": _plays(searched["plays"], rolled["plays"])}
    return _mixed(searched, rolled, CUBE_EQUITIES, _weight([rolled["rollout"][name] for name in ERRORS]))
