"""Phrases and tables that a review's text and its pages share. Players' names come back printable, not escaped."""

from collections.abc import Iterator, Sequence

from bgvision.engine.advice import CubeAction
from bgvision.engine.reasons import compare, reason_line
from bgvision.engine.worth.cube_choices import doubled_equity, equity_after, right_choice
from bgvision.engine.worth.match_equity import at_score
from bgvision.game.marks import THRESHOLDS, Mark
from bgvision.game.match import SEATS, Match, Turn
from bgvision.game.state import GameState
from bgvision.report.words import printable
from bgvision.reviewing.grades import Decision, GradedTurn, Performance
from bgvision.reviewing.result import Review
from bgvision.reviewing.summary import announced_score, move_number

Row = tuple[str, ...]
Names = tuple[str, str]
LONGEST_NAME = 40
SIGNS = {Mark.DOUBTFUL: "?!", Mark.BAD: "?", Mark.VERY_BAD: "??"}


def shown_name(name: str) -> str:
    return printable(name[:LONGEST_NAME])


def names_of(players: Sequence[str]) -> Names:
    return shown_name(players[0]), shown_name(players[1])


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{('es' if noun.endswith('ch') else 's') * (count != 1)}"


def contest(length: int) -> str:
    return f"Match to {length}" if length else "Money play"


def outcome(match: Match) -> str:
    length, score = match.rules.length, announced_score(match)
    leader = int(score[1] > score[0])
    verb = "won" if 0 < length <= max(score) else "leads"
    standing = f"{shown_name(match.players[leader])} {verb}" if score[0] != score[1] else "The score is"
    return f"{contest(length)}, {counted(len(match.games), 'game')}. {standing} {score[leader]}-{score[1 - leader]}."


def game_heading(match: Match, number: int) -> str:
    game, names = match.games[number], names_of(match.players)
    result = "" if game.winner is None else f": {names[game.winner]} wins {counted(game.points, 'point')}"
    return "Game {} at {}-{}{}{}".format(number + 1, *game.score_before, ", Crawford" * game.start.crawford, result)


def method(review: Review) -> str:
    looks = [decision.basis for decision in review.decisions() if decision.basis]
    first = f"Graded at {review.depth}-ply"
    if rollouts := [look.rollout for look in looks if look.rollout]:
        return f"{first}, and what seemed an error again by a rollout: {max(rollouts, key=lambda r: r.games).settings}."
    return f"{first}."


def assumed(review: Review) -> list[str]:
    return [each.message + (f" To change that, add {each.flag}." if each.flag else "") for each in review.assumptions]


def pr_text(pr: float | None) -> str:
    return "-" if pr is None else f"{pr:.1f}"


def summary_rows(players: Sequence[Performance]) -> list[Row]:
    """A row for each figure, a column for each player."""
    rows = [
        ("PR", *(pr_text(player.pr) for player in players)),
        ("Checker PR", *(pr_text(player.checkers.pr) for player in players)),
        ("Cube PR", *(pr_text(player.cube.pr) for player in players)),
        ("Decisions (cube)", *(f"{player.overall.decisions} ({player.cube.decisions})" for player in players)),
        *(
            (f"{mark.capitalize()}, from {threshold}", *(str(player.overall.errors[k]) for player in players))
            for k, (mark, threshold) in enumerate(THRESHOLDS.items())
        ),
        ("Missed doubles", *(str(player.missed_doubles) for player in players)),
        ("Equity lost", *(f"{player.overall.loss:.3f}" for player in players)),
        ("Luck", *(f"{player.luck:+z.3f}" for player in players)),
    ]
    return rows + [("Illegal", *(str(player.illegal) for player in players))] * any(p.illegal for p in players)


def place(match: Match, game: int, turn: int) -> str:
    return f"game {game + 1}, move {move_number(match, game, turn)}"


def roll(state: GameState) -> str:
    return "{}{}: ".format(*state.dice) if state.dice else ""


def choice(text: str) -> str:
    return text.replace("no-double", "no double")


def action(turn: Turn) -> str:
    redouble = "raccoon" if turn.state.offer == "B" else "beaver"
    return roll(turn.state) + (turn.played or "no move" if turn.move else redouble if turn.redoubled else turn.action)


def verdict(error: Decision) -> str:
    return "too close to call" if error.too_close else str(error.mark)


def signs(graded: GradedTurn) -> str:
    """A turn's faults, in a few characters."""
    marked = [
        f"{'no double ' * (error.played == 'no-double')}{SIGNS[error.mark]} {error.loss:.3f}"
        for error in graded.decisions
        if error.mark
    ]
    return ", ".join(marked + ["illegal"] * bool(graded.turn.illegal) + ["in doubt"] * bool(graded.turn.doubt))


def flags(turn: Turn, subject: str = "This") -> Iterator[str]:
    if turn.illegal:
        yield f"{subject} is illegal: {turn.illegal}."
    if turn.doubt:
        yield f"{subject} is in doubt: {printable(turn.doubt)}"


def flagged_turns(match: Match) -> Iterator[tuple[int, int, Turn, str]]:
    """Each illegal or doubted turn, with a sentence on it."""
    for number, game in enumerate(match.games):
        for k, turn in enumerate(game.turns):
            subject = f"{shown_name(match.players[turn.player])}'s {action(turn)} ({place(match, number, k)})"
            yield from ((number, k, turn, sentence) for sentence in flags(turn, subject))


def _why_cube(names: Names, decision: Decision, cube: CubeAction) -> str:
    name, chances = names[decision.player], cube.probabilities
    if decision.player == SEATS.index(decision.state.turn):
        return (
            f"{name} wins {chances.win:.1%} of games, {chances.win_gammon:.1%} with a gammon. "
            f"A double is a {right_choice(cube, 'take')} and worth {doubled_equity(cube):+.3f}, against "
            f"{cube.no_double:+.3f} for playing on{' for the gammon' * (cube.verdict == 'too good')}."
        )
    beaver = f" and {-equity_after(cube, 'beaver'):+.3f} for a beaver" * ("beaver" in (decision.played, decision.best))
    return (
        f"{name} wins {1 - chances.win:.1%} of games, and loses a gammon in {chances.win_gammon:.1%}. Taking is worth "
        f"{-equity_after(cube, 'take'):+.3f}, against {-cube.double_pass:+.3f} for passing{beaver}."
    )


def why(names: Names, error: Decision) -> str:
    if error.cube_action:
        return _why_cube(names, error, error.cube_action)
    reasons = error.played_move and compare(error.state, error.moves[0], error.played_move)
    return reason_line(reasons) if reasons else ""


def at_the_score(names: Names, decision: Decision, cube: CubeAction) -> str:
    if not (found := at_score(decision.state, cube)):
        return ""
    doubler = SEATS.index(decision.state.turn)
    return (
        f"{names[doubler]}'s chance of winning the match is {found.no_double:.1%} with no double, "
        f"{found.double_take:.1%} after a take and {found.double_pass:.1%} after a pass. "
        f"{names[1 - doubler]}'s take point is {found.take_point:.1%}, without gammons."
    )


def rollout_line(decision: Decision) -> str:
    if not decision.rollout or (decision.basis and decision.basis.exact):
        return ""
    close = " It cannot tell the choices apart; more games may settle it." * decision.too_close
    return f"Rollout of {decision.rollout.settings}. Standard errors are in brackets.{close}"
