"""Phrases and tables that a review's text and its page share. Players' names come back printable, not escaped."""

from collections.abc import Iterator, Sequence

from bgvision.engine.advice import CubeAction
from bgvision.engine.cube_choices import doubled_equity
from bgvision.engine.reasons import compare, reason_line
from bgvision.game.marks import THRESHOLDS
from bgvision.game.match import SEATS, Match, Turn
from bgvision.game.state import GameState
from bgvision.report.words import printable
from bgvision.reviewing.grades import Decision, Performance, Rating
from bgvision.reviewing.result import Review

Row = tuple[str, ...]
LONGEST_NAME = 40


def name_of(match: Match, player: int) -> str:
    return printable(match.players[player][:LONGEST_NAME])


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def outcome(match: Match) -> str:
    length, score = match.rules.length, match.score
    leader = int(score[1] > score[0])
    verb = "won" if 0 < length <= max(score) else "leads"
    standing = f"{name_of(match, leader)} {verb}" if score[0] != score[1] else "The score is"
    kind = f"Match to {length}" if length else "Money play"
    return f"{kind}, {counted(len(match.games), 'game')}. {standing} {score[leader]}-{score[1 - leader]}."


def method(review: Review) -> str:
    looks = [(error.rollout, error.basis.depth) for error in review.errors if error.basis]
    first = f"Graded at {review.depth}-ply"
    if games := [rollout.games for rollout, _ in looks if rollout]:
        return f"{first}, and the errors again by rollouts of {max(games)} games."
    deepest = max((depth for _, depth in looks), default=0)
    return f"{first}, and the errors again at {deepest}-ply." if deepest > review.depth else f"{first}."


def pr_text(rating: Rating) -> str:
    return "-" if rating.pr is None else f"{rating.pr:.1f}"


def summary_rows(players: Sequence[Performance]) -> list[Row]:
    """A row for each figure, a column for each player."""
    rows = [
        ("PR", *(pr_text(player.overall) for player in players)),
        ("Checker PR", *(pr_text(player.checkers) for player in players)),
        ("Cube PR", *(pr_text(player.cube) for player in players)),
        ("Decisions (cube)", *(f"{player.overall.decisions} ({player.cube.decisions})" for player in players)),
        *(
            (f"{mark.capitalize()}, from {threshold}", *(str(player.overall.errors[k]) for player in players))
            for k, (mark, threshold) in enumerate(THRESHOLDS.items())
        ),
        ("Missed doubles", *(str(player.missed_doubles) for player in players)),
        ("Equity lost", *(f"{player.overall.loss:.3f}" for player in players)),
        ("Luck", *(f"{player.luck:+.3f}" for player in players)),
    ]
    return rows + [("Illegal", *(str(player.illegal) for player in players))] * any(p.illegal for p in players)


def place(match: Match, game: int, turn: int) -> str:
    """The move is the row's number in a `.mat` file."""
    return f"game {game + 1}, move {(turn + match.games[game].turns[0].player) // 2 + 1}"


def roll(state: GameState) -> str:
    return "{}{}: ".format(*state.dice) if state.dice else ""


def choice(text: str) -> str:
    return text.replace("no-double", "no double")


def action(turn: Turn) -> str:
    return roll(turn.state) + (turn.played or "no move" if turn.move else "beaver" if turn.redoubled else turn.action)


def flagged_turns(match: Match) -> Iterator[tuple[int, int, Turn, str]]:
    """Each illegal or doubted turn, with a sentence on it."""
    for number, game in enumerate(match.games):
        for k, turn in enumerate(game.turns):
            subject = f"{name_of(match, turn.player)}'s {action(turn)} ({place(match, number, k)})"
            if turn.illegal:
                yield number, k, turn, f"{subject} is illegal: {turn.illegal}."
            if turn.doubt:
                yield number, k, turn, f"{subject} is in doubt: {printable(turn.doubt)}"


def _why_cube(match: Match, decision: Decision, cube: CubeAction) -> str:
    doubler = SEATS.index(decision.state.turn)
    if decision.player == doubler:
        chances, answer = cube.probabilities, "take" if cube.take else "pass"
        doubled = doubled_equity(cube)
        return (
            f"{name_of(match, doubler)} wins {chances.win:.1%} of games, {chances.win_gammon:.1%} with a gammon. "
            f"A double is a {answer} and worth {doubled:+.3f}, against {cube.no_double:+.3f} for playing on"
            f"{' for the gammon' * (cube.verdict == 'too good')}."
        )
    return (
        f"{name_of(match, decision.player)} wins {1 - cube.probabilities.win:.1%} of games, and loses a gammon in "
        f"{cube.probabilities.win_gammon:.1%}. Taking is worth {-cube.double_take:+.3f}, "
        f"against {-cube.double_pass:+.3f} for passing."
    )


def why(match: Match, error: Decision) -> str:
    if error.cube_action:
        return _why_cube(match, error, error.cube_action)
    reasons = error.played_move and compare(error.state, error.moves[0], error.played_move)
    return reason_line(reasons) if reasons else ""
