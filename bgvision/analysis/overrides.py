"""A flag beats what a photo or an ID says."""

from dataclasses import replace

from bgvision.analysis.doubts.note import Change, Notes
from bgvision.analysis.options import Options
from bgvision.analysis.players import Players
from bgvision.errors import BgvisionError
from bgvision.game.state import BOTTOM, CENTRE, TOP, GameState


def score_needs_match() -> BgvisionError:
    return BgvisionError("bad_option", "--score needs the match length; add it, as in --match 7.")


def _with_roll(state: GameState, options: Options) -> GameState:
    if options.dice is not None:
        dice = (options.dice[0], options.dice[1]) if options.dice else None
        state = replace(state, dice=dice, offer=None, resignation=0)
    if options.cube_choice and state.offer in (None, "D"):  # That decision came before any roll.
        state = replace(state, dice=None, offer="D" if options.cube_choice in ("take", "pass", "beaver") else None)
    return state


def _with_cube(state: GameState, players: Players, options: Options, notes: Notes) -> GameState:
    cube, owner = options.cube or state.cube, state.cube_owner
    if options.cube_owner:
        owner = CENTRE if options.cube_owner == "centre" else players.seat(options.cube_owner)
    mover, opponent = (players.name(players.at(seat)) for seat in (state.turn, -state.turn))
    if options.cube == 1 and not options.cube_owner:
        owner = CENTRE
    elif options.cube == 64 and owner == CENTRE:
        cube = 1
        notes.assume("cube", "A centred 64 is an unturned cube.", Change(cube=64, cube_owner=mover))
    elif options.cube and not options.cube_owner and owner == CENTRE:
        owner = state.turn
        notes.assume("cube", f"{mover.title()} owns the cube.", Change(cube_owner=opponent))
    elif options.cube_owner and not options.cube and (owner == CENTRE) != (cube == 1):
        cube = 1 if owner == CENTRE else 2
        notes.assume("cube", f"The cube is at {cube}.", Change(cube=2 * cube))
    return replace(state, cube=cube, cube_owner=owner)


def _scores_by_seat(players: Players, options: Options) -> dict[int, int]:
    scores = {players.seat(word): points for word, points in (options.score or {}).items()}
    if len(scores) < len(options.score or {}):
        cure = "name the sides as light and dark, or as bottom and top"
        raise BgvisionError("bad_option", f"--score names one side twice, as bottom is {players.bottom}; {cure}.")
    return scores


def _with_score(state: GameState, players: Players, options: Options, notes: Notes) -> GameState:
    scores = _scores_by_seat(players, options)
    if scores and options.match is None and not state.match_length:
        raise score_needs_match()
    if options.match is not None and bool(options.match) != bool(state.match_length):
        state = replace(state, bottom_score=0, top_score=0)
    state = replace(
        state,
        match_length=state.match_length if options.match is None else options.match,
        bottom_score=scores.get(BOTTOM, state.bottom_score),
        top_score=scores.get(TOP, state.top_score),
    )
    crawford = state.crawford
    if options.crawford is not None:
        crawford = options.crawford
    elif options.match is not None or scores:
        one_away = state.match_length > 1 and (state.away(BOTTOM) == 1) != (state.away(TOP) == 1)
        # The trailer scores in the Crawford game or the match ends, so at 0 it cannot have been played.
        crawford = one_away and state.cube == 1 and (crawford or 0 in (state.bottom_score, state.top_score))
        if crawford:
            notes.assume("crawford", "This is the Crawford game.", Change(crawford=False))
        elif one_away:
            notes.assume("crawford", "The Crawford game has been played.", Change(crawford=True))
    jacoby = state.jacoby if options.jacoby is None else options.jacoby
    beavers = state.beavers if options.beavers is None else options.beavers
    money = not state.match_length
    return replace(state, crawford=crawford, jacoby=jacoby and money, beavers=beavers and money)


def with_flags(state: GameState, players: Players, options: Options, notes: Notes) -> GameState:
    """The roll, the cube and the stakes. The turn and the checkers are settled before."""
    state = _with_score(_with_cube(_with_roll(state, options), players, options, notes), players, options, notes)
    return state.checked("bad_state", "check the flags")
