"""Gerald Tesauro's pubEval. Its score ranks the moves of one roll; it is not an equity."""

import json
from functools import cache

import numpy as np

from bgvision.engine.advice import RankedMove
from bgvision.game.moves import legal_moves
from bgvision.game.position import Position
from bgvision.game.state import GameState
from bgvision.game.xgid import to_xgid
from bgvision.model_files import SHIPPED_MODELS

WINNING_SCORE = 99999999.0


@cache
def score_tables() -> np.ndarray:
    """The linear weights as look-ups: `[contact, index, signed count + 15]` adds to the score."""
    published = json.loads((SHIPPED_MODELS / "pubeval.json").read_text(encoding="utf-8"))
    n = np.arange(-15, 16)
    features = np.array([n == -1, n == 1, n >= 2, n == 3, np.maximum(n - 3, 0) / 2])
    tables = np.zeros((2, 26, len(n)))
    for table, name in zip(tables, ("race", "contact"), strict=True):
        weights = np.array(published[name])
        table[24:0:-1] = weights[:120].reshape(24, 5) @ features
        table[0] = weights[120] * -n / 2 + weights[121]
        table[1:] -= weights[121] * np.maximum(n, 0) / 15
    return tables


def pubeval_score(before: Position, after: Position) -> float:
    """Both positions are from the mover's side."""
    if after.rearmost == 0:
        return WINNING_SCORE
    return float(score_tables()[int(before.has_contact), np.arange(26), np.array(after.counts) + 15].sum())


def rank_moves(state: GameState) -> list[RankedMove]:
    before = state.position
    scored = (
        [(pubeval_score(before, move.result), move) for move in legal_moves(before, state.dice)] if state.dice else []
    )
    scored.sort(key=lambda pair: -pair[0])
    return [RankedMove(move, to_xgid(state.after(move)), 0, score=score) for score, move in scored]
