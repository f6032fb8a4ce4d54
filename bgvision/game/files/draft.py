"""A match as a file gives it, and how its games are put together, whatever its format."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from bgvision.errors import BgvisionError
from bgvision.game.files.header import RULE_TAGS, Header, Tags, one_line, read_header
from bgvision.game.files.limits import MOST_GAMES, too_many
from bgvision.game.files.scribe import GameRead, Score, winner_by_score
from bgvision.game.match import Game, Match, MatchRead, Rule
from bgvision.game.replay import BACKGAMMON, opening_state, stakes_lost, state_after
from bgvision.game.rules import with_rules
from bgvision.game.state import GameState

MOST_NOTES = 10


@dataclass(frozen=True)
class GameDraft:
    score: Score | None
    """None if it cannot be read."""
    crawford: bool | None
    """None if the file does not say."""
    read: Callable[[GameState, int, Score | None], GameRead]
    """From its start, the checkers a side, and the next game's score."""
    line: int | None = None


@dataclass
class Draft:
    players: tuple[str, str]
    length: int
    tags: Tags
    comments: list[str]
    games: list[GameDraft]
    error: BgvisionError | None = None
    """Why the file is not read to its end."""
    if_unfinished: BgvisionError | None = None
    """The error if the last game has no result, in a format whose files do not show that they are cut."""
    notes: list[str] = field(default_factory=list)


def _score_text(score: Score) -> str:
    return "{}-{}".format(*score)


def _fault(number: int, place: str, sentence: str) -> BgvisionError:
    cause, _, cure = sentence.rstrip(".").rpartition("; ")
    cause = cause[0].lower() + cause[1:]
    return BgvisionError("bad_line", f"Game {number} is read only up to {place}, because {cause}; {cure}.")


def _start(draft: GameDraft, header: Header, score: Score, earlier: list[Game]) -> GameState:
    state = replace(opening_state(header.rules, score, earlier), board=header.board)
    crawford = draft.crawford if draft.crawford is not None or earlier else header.stated.get("crawfordgame")
    at_match_point = header.rules.crawford and score.count(header.rules.length - 1) == 1
    return state if crawford is None else replace(state, crawford=bool(crawford) and at_match_point)


class _Games:
    """A game that cannot be read costs only itself."""

    def __init__(self, draft: Draft, header: Header) -> None:
        self.games: list[Game] = []
        self.errors: list[BgvisionError] = []
        self.notes: list[str] = []
        self.comments: list[str] = []
        self.header = header
        following = [*(game.score for game in draft.games[1:]), None]
        for number, (game, next_score) in enumerate(zip(draft.games, following, strict=False), 1):
            if self._is_past_the_end(game.score):
                self.notes.append(f"The match is won in game {number - 1}, so the games after it are left out.")
                break
            self._add(number, game, next_score)

    def _is_past_the_end(self, score: Score | None) -> bool:
        length, last = self.header.rules.length, self.games[-1] if self.games else None
        if not last or not 0 < length <= max(last.score_after):
            return False
        return not score or max(score) >= length or not winner_by_score(last.score_before, score)

    def _add(self, number: int, draft: GameDraft, next_score: Score | None) -> None:
        last, length = self.games[-1] if self.games else None, self.header.rules.length
        reached = last.score_after if last else (0, 0)
        # Some programs start every money game at 0-0.
        score = draft.score if draft.score and (length or any(draft.score)) else reached
        start = _start(draft, self.header, score, self.games)
        if problems := start.problems():
            name = f"Game {number}" + f", at line {draft.line}," * bool(draft.line)
            cause = f"{problems[0]}; correct its score or the match length"
            self.errors.append(BgvisionError("bad_line", f"{name} is left out, because {cause}."))
            return
        if last and last.winner is not None and score != reached:
            scores = f"at {_score_text(score)}, but the game before it ends at {_score_text(reached)}"
            self.notes.append(f"Game {number} starts {scores}; it is graded at its own score.")
        elif last and last.winner is None and not self.errors:
            self.notes.append(f"Game {number - 1} has no result.")
        read = draft.read(start, self.header.checkers, next_score if score == draft.score else None)
        self.games.append(read.game)
        self.notes += [f"Game {number} {note}" for note in read.notes]
        self.comments += read.comments
        if read.fault:
            self.errors.append(_fault(number, *read.fault))


def _shows_jacoby(game: Game) -> bool | None:
    """With the cube in the middle, a gammon is paid only without that rule."""
    last = game.turns[-1] if game.turns else None
    if not last or last.state.cube_owner or last.state.offer or game.winner is None:
        return None
    if last.state.cube < game.points <= BACKGAMMON * last.state.cube:
        return False
    won_a_gammon = (
        last.move and not last.move.result.rearmost and stakes_lost(state_after(last).position, game.checkers) > 1
    )
    return True if won_a_gammon else None


def _with_inferred_rules(match: Match, header: Header, first_is_known: bool) -> Match:
    """What the file does not state is taken from the play where that shows it, and is otherwise marked as assumed."""
    stated, games, assumed = header.stated, match.games, list[Rule]()
    if not match.rules.length:
        shown = {_shows_jacoby(game) for game in games} - {None}
        if "jacoby" not in stated and len(shown) == 1:
            match = with_rules(match, jacoby=shown.pop())
        elif "jacoby" not in stated:
            assumed.append("jacoby")
        if any(turn.redoubled for game in games for turn in game.turns):
            match = with_rules(match, beavers=True)
        elif "beaver" not in stated:
            assumed.append("beavers")
    for k, game in enumerate(games):
        doubled, unsure = any(turn.action == "double" for turn in game.turns), not (k or first_is_known)
        # A game after the Crawford game needs a point for the trailer.
        if game.start.crawford and unsure and min(game.score_before):
            match = with_rules(match, crawford_game=False) if doubled else match
            assumed += [] if doubled else ["crawford_game"]
        elif game.start.crawford and doubled and "crawford" not in stated:
            match = with_rules(match, crawford=False)
    return replace(match, assumed=tuple(assumed))


def _at_most(notes: list[str]) -> tuple[str, ...]:
    more = len(notes) - MOST_NOTES
    return (*notes[:MOST_NOTES], f"There are {more} more such notes.") if more > 1 else tuple(notes)


def assembled(draft: Draft) -> MatchRead:
    if len(draft.games) > MOST_GAMES:
        raise too_many(MOST_GAMES, "games")
    header = read_header(draft.length, draft.tags)
    read = _Games(draft, header)
    games, errors, notes = read.games, read.errors, [*header.notes, *draft.notes, *read.notes]
    if draft.error:
        errors.append(draft.error)
    unfinished = not games or games[-1].winner is None
    if unfinished and draft.if_unfinished and not errors:
        errors.append(draft.if_unfinished)
    if unfinished and errors and errors[-1].code == "cut_short" and games and games[-1].turns:
        # A play that stops short where the file does is not the player's fault.
        games[-1] = replace(games[-1], turns=games[-1].turns[: -1 if games[-1].turns[-1].illegal else None])
    if not errors and unfinished:
        notes.append("The file ends in the middle of a game.")
    elif not errors and max(games[-1].score_after) < header.rules.length:
        notes.append(f"The file ends at {_score_text(games[-1].score_after)}, before the match is won.")
    left, right = map(one_line, draft.players)
    match = Match(
        (left or "Player 1", right or "Player 2"),
        header.rules,
        tuple(games),
        tuple((name, value) for name, value in draft.tags if value and name.lower() not in RULE_TAGS),
        (*draft.comments, *read.comments),
    )
    first_is_known = "crawfordgame" in header.stated or any(game.crawford is not None for game in draft.games[:1])
    match = _with_inferred_rules(match, header, first_is_known)
    return MatchRead(match, next(iter(errors), None), _at_most(notes + [error.message for error in errors[1:]]))


def only_position(draft: Draft) -> GameState:
    """The decision that a saved position poses. It may be saved with its answer."""
    header = read_header(draft.length, draft.tags)
    if draft.error:
        raise draft.error
    if len(draft.games) == 1:
        (game,) = draft.games
        start = _start(game, header, game.score or (0, 0), []).checked("bad_id", "save the position again")
        read = game.read(start, header.checkers, None)
        turns = read.game.turns
        if len(turns) <= 1 + 2 * any(turn.action == "double" for turn in turns[:1]):
            if read.fault and not turns:
                raise _fault(1, *read.fault)
            return turns[0].state if turns else read.end
    raise BgvisionError("not_a_position", "This holds a match, not one position; give it to `bgvision review`.")
