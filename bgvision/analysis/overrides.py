"""A flag beats what a photo or an ID says."""

from dataclasses import replace

from bgvision.analysis.options import Options, parse_corrections
from bgvision.analysis.result import Notes
from bgvision.analysis.viewpoint import BAR_SLOTS, Viewpoint
from bgvision.game.side import Side
from bgvision.game.state import BOTTOM, CENTRE, TOP, GameState
from bgvision.vision.reading import Layout, Slot


def corrected_counts(layout: Layout, view: Viewpoint, on_roll: Side, text: str) -> dict[Slot, int]:
    """What `--set` says. A count without a colour keeps the point's colour, or takes the mover's."""
    counts = {}
    for point, side, count in parse_corrections(text):
        slot = BAR_SLOTS[side or on_roll] if point is None else view.slot(on_roll, point)
        present = layout.count(slot)
        counts[slot] = count * (side.sign if side else on_roll.sign if present == 0 else 1 if present > 0 else -1)
    return counts


def _with_cube(state: GameState, bottom: Side, options: Options, notes: Notes) -> GameState:
    seats = {bottom.value: BOTTOM, bottom.opponent.value: TOP, "centre": CENTRE}
    cube, owner = options.cube or state.cube, seats.get(options.cube_owner or "", state.cube_owner)
    mover = bottom if state.turn == BOTTOM else bottom.opponent
    if options.cube == 1 and not options.cube_owner:
        owner = CENTRE
    elif options.cube == 64 and owner == CENTRE:
        cube = 1
        notes.assume("cube", "A centred 64 is an unturned cube.", f"--cube 64 --cube-owner {mover}")
    elif options.cube and not options.cube_owner and owner == CENTRE:
        owner = state.turn
        notes.assume("cube", f"{mover.title()} owns the cube.", f"--cube-owner {mover.opponent}")
    elif options.cube_owner and not options.cube and (owner == CENTRE) != (cube == 1):
        cube = 1 if owner == CENTRE else 2
        notes.assume("cube", f"The cube is at {cube}.", f"--cube {2 * cube}")
    return replace(state, cube=cube, cube_owner=owner)


def _with_score(state: GameState, bottom: Side, options: Options, notes: Notes) -> GameState:
    if options.match is not None and bool(options.match) != bool(state.match_length):
        state = replace(state, bottom_score=0, top_score=0)
    score = options.score or {}
    state = replace(
        state,
        match_length=state.match_length if options.match is None else options.match,
        bottom_score=score.get(bottom, state.bottom_score),
        top_score=score.get(bottom.opponent, state.top_score),
    )
    crawford = state.crawford
    if options.crawford is not None:
        crawford = options.crawford
    elif options.match is not None or score:
        one_away = state.match_length > 1 and (state.away(BOTTOM) == 1) != (state.away(TOP) == 1)
        # The trailer scores in the Crawford game or the match ends, so at 0 it cannot have been played.
        crawford = one_away and state.cube == 1 and (crawford or 0 in (state.bottom_score, state.top_score))
        if crawford:
            notes.assume("crawford", "This is the Crawford game.", "--no-crawford")
        elif one_away:
            notes.assume("crawford", "The Crawford game has been played.", "--crawford")
    jacoby = state.jacoby if options.jacoby is None else options.jacoby
    money = not state.match_length
    return replace(state, crawford=crawford, jacoby=jacoby and money, beavers=state.beavers and money)


def with_flags(state: GameState, bottom: Side, options: Options, notes: Notes) -> GameState:
    if options.on_roll:
        state = replace(state, turn=BOTTOM if options.on_roll == bottom else TOP)
    if options.dice is not None:
        state = replace(state, dice=(options.dice[0], options.dice[1]) if options.dice else None, offer=None)
    state = _with_score(_with_cube(state, bottom, options, notes), bottom, options, notes)
    return state.checked("bad_state", "check the flags")
