"""The rules that a match file may leave unsaid: what was assumed, and how to say otherwise."""

from dataclasses import dataclass, replace

from bgvision.game.match import Game, Match, Rule
from bgvision.game.state import GameState


@dataclass(frozen=True)
class Assumption:
    rule: Rule
    """The keyword of `with_rules` that settles it."""
    value: bool
    message: str


def assumptions(match: Match) -> tuple[Assumption, ...]:
    found = []
    if "jacoby" in match.assumed:
        on = match.rules.jacoby
        message = (
            f"The file does not say whether the Jacoby rule applies, so it is taken to be {'on' if on else 'off'}."
        )
        found.append(Assumption("jacoby", on, message))
    if "crawford_game" in match.assumed and match.games:
        on = match.games[0].start.crawford
        taken = "the Crawford game" if on else "a game after the Crawford game"
        found.append(Assumption("crawford_game", on, f"The file starts at match point, which is taken to be {taken}."))
    return tuple(found)


def _restated(game: Game, jacoby: bool, beavers: bool, crawford: bool) -> Game:
    def restated(state: GameState) -> GameState:
        return replace(state, jacoby=jacoby, beavers=beavers, crawford=crawford and state.cube == 1)

    turns = tuple(replace(turn, state=restated(turn.state)) for turn in game.turns)
    return replace(game, start=restated(game.start), turns=turns)


def with_rules(
    match: Match,
    *,
    jacoby: bool | None = None,
    beavers: bool | None = None,
    crawford: bool | None = None,
    crawford_game: bool | None = None,
) -> Match:
    """The same turns and results under other rules. None, or a rule that has no bearing, changes nothing.

    `crawford` is the rule, and `crawford_game` says whether a match that starts at match point starts with that game.
    """
    old, money = match.rules, not match.rules.length
    rules = replace(
        old,
        jacoby=jacoby if money and jacoby is not None else old.jacoby,
        beavers=beavers if money and beavers is not None else old.beavers,
        crawford=crawford if not money and crawford is not None else old.crawford,
    )
    games = []
    for earlier, game in zip((None, *match.games), match.games, strict=False):
        is_crawford = game.start.crawford
        if crawford is not None or (crawford_game is not None and not earlier):
            first_time = rules.length - 1 not in earlier.score_before if earlier else crawford_game is not False
            doubled = any(turn.action == "double" and not turn.illegal for turn in game.turns)
            is_crawford = (
                rules.crawford and game.score_before.count(rules.length - 1) == 1 and first_time and not doubled
            )
        games.append(_restated(game, rules.jacoby and money, rules.beavers and money, is_crawford))
    settled = {"jacoby": jacoby is not None, "crawford_game": crawford_game is not None or crawford is False}
    return replace(match, rules=rules, games=tuple(games), assumed=tuple(r for r in match.assumed if not settled[r]))
