"""The rules that a match file may leave unsaid: what was assumed, and how to say otherwise."""

from dataclasses import dataclass, replace

from bgvision.game.match import Game, Match, Rule, Rules, Turn
from bgvision.game.replay import opening_state, why_double_is_illegal
from bgvision.game.state import GameState

WORDS: dict[tuple[Rule, bool], str] = {
    ("jacoby", True): "The file does not say whether the Jacoby rule applies, so it is taken to be on.",
    ("jacoby", False): "The file does not say whether the Jacoby rule applies, so it is taken to be off.",
    ("beavers", True): "The file does not say whether beavers are allowed, so they are taken to be.",
    ("beavers", False): "The file does not say whether beavers are allowed, so they are taken not to be.",
    ("crawford_game", True): "The file starts at match point, which is taken to be the Crawford game.",
    ("crawford_game", False): "The file starts at match point, which is taken to be after the Crawford game.",
}


@dataclass(frozen=True)
class Assumption:
    rule: Rule
    """The keyword of `with_rules` that settles it."""
    value: bool
    message: str


def assumptions(match: Match) -> tuple[Assumption, ...]:
    crawford_game = any(game.start.crawford for game in match.games[:1])
    values = {"jacoby": match.rules.jacoby, "beavers": match.rules.beavers, "crawford_game": crawford_game}
    return tuple(Assumption(rule, values[rule], WORDS[rule, values[rule]]) for rule in match.assumed)


def _restated(game: Game, opening: GameState) -> Game:
    def restated(state: GameState) -> GameState:
        crawford = opening.crawford and state.cube == 1
        return replace(state, jacoby=opening.jacoby, beavers=opening.beavers, crawford=crawford)

    def rejudged(turn: Turn) -> Turn:
        state = restated(turn.state)
        return replace(
            turn, state=state, illegal=why_double_is_illegal(state) if turn.action == "double" else turn.illegal
        )

    return replace(game, start=restated(game.start), turns=tuple(map(rejudged, game.turns)))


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
    rules = Rules(
        old.length,
        old.crawford if money or crawford is None else crawford,
        jacoby if money and jacoby is not None else old.jacoby,
        beavers if money and beavers is not None else old.beavers,
        old.largest_cube_log,
    )
    games: list[Game] = []
    for game in match.games:
        opening = opening_state(rules, game.score_before, games)
        if not games and crawford_game is not None:
            opening = replace(opening, crawford=opening.crawford and crawford_game)
        elif rules.crawford == old.crawford:
            opening = replace(opening, crawford=game.start.crawford)
        games.append(_restated(game, opening))
    given = {"jacoby": jacoby, "beavers": beavers, "crawford_game": crawford_game if rules.crawford else False}
    return replace(match, rules=rules, games=tuple(games), assumed=tuple(r for r in match.assumed if given[r] is None))
