"""A player's record and drills, from the digests of the library's matches. `digests` is by the library's ids."""

from bgvision.engine.worth.cube_choices import Choice, cube_loss
from bgvision.portable.views import Json, decision_view
from bgvision.reviewing import drills
from bgvision.reviewing.record import names_in, record_of
from bgvision.reviewing.summary import Mistake, Summary, decision_of

DRILLS_AT_ONCE = 20


def _homes(digests: dict[str, Summary]) -> dict[str, str]:
    """The library's id for each digest's. Of a match that is there twice, the first counts."""
    return {digest["id"]: home for home, digest in reversed(digests.items())}


def _spot(mistake: Mistake, homes: dict[str, str]) -> Json:
    shown = {name: value for name, value in mistake.items() if name not in ("analysis", "match")}
    return shown | {"id": homes[mistake["match"]]}


def _spellings(names: list[str], digests: dict[str, Summary]) -> list[str]:
    """Until the player says who they are, they are whoever has played most."""
    return names or [name for name, _ in names_in(digests.values())[:1]]


def player_record(names: list[str], digests: dict[str, Summary]) -> Json:
    spellings, homes = _spellings(names, digests), _homes(digests)
    record = record_of(spellings, digests.values())
    return {
        **record,
        "spellings": spellings,
        "everyone": names_in(digests.values()),
        "matches": [entry | {"id": homes[entry["id"]]} for entry in record["matches"]],
        "mistakes": [_spot(mistake, homes) for mistake in record["mistakes"]],
    }


def _exercise(drill: drills.Drill, homes: dict[str, str]) -> Json:
    decision, losses = decision_of(drill["mistake"]), None
    if action := decision.cube_action:
        answers: list[Choice] = ["take", "pass", "beaver"] if action.beavers else ["take", "pass"]
        choices: list[Choice] = ["no-double", "double"] if drill["task"] == "double" else answers
        losses = {choice: cube_loss(action, choice) for choice in choices}
    spot = _spot(drill["mistake"], homes)
    return {"id": drill["id"], "spot": spot, "decision": decision_view(decision), "cubeLosses": losses}


def due_drills(names: list[str], digests: dict[str, Summary], cards: dict[str, drills.Card], now: float) -> Json:
    spellings, homes = _spellings(names, digests), _homes(digests)
    every = drills.drills_of(record_of(spellings, digests.values())["mistakes"])
    due = drills.due_drills(every, cards, now)
    waits = [cards[drill["id"]]["due"] for drill in every if drill["id"] in cards]
    return {
        "name": spellings[0],
        "drills": [_exercise(drill, homes) for drill in due[:DRILLS_AT_ONCE]],
        "due": len(due),
        "total": len(every),
        "next": min((time for time in waits if time > now), default=None),
    }


def answer_drill(card: drills.Card | None, loss: float, now: float) -> Json:
    right = drills.is_right(loss)
    return {"right": right, "card": drills.after_answer(card, right, now)}
