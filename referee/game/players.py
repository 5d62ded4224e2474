"""Who plays, whose move it is, and who won."""

from msgspec.structs import replace

from referee import limits
from referee.game.draft import Draft
from referee.game.state import HIDDEN, Status, Table, Unit
from referee.names import numbered
from referee.refusal import Refusal

TO_MOVE, WINNER = f"{HIDDEN}move", f"{HIDDEN}winner"  # statuses of armies; in a draw, the winners are several
VICTORY_POINTS = "vp"


def join(draft: Draft, player: int, name: str) -> None:
    if len(draft.table.armies) >= limits.PLAYERS:
        raise Refusal(f"A game takes up to {limits.PLAYERS} players.")
    id = draft.new_id()
    draft.add(Unit(id, _seat_name(draft.table, player, name), army=id, player=player))


def give_seat(draft: Draft, army: Unit, player: int, name: str) -> None:
    draft.add(replace(army, player=player, name=_seat_name(draft.table, player, name)))


def vacancy(table: Table) -> Unit | None:
    """An army whose player has had their data erased."""
    return next((army for army in table.armies if army.player is None), None)


def mover(table: Table) -> Unit:
    """Until someone passes, it is whoever started the game."""
    return next((army for army in table.armies if TO_MOVE in army.statuses), table.armies[0])


def hand_over(draft: Draft) -> Unit:
    armies = draft.table.seated
    following = armies[(armies.index(draft[draft.army]) + 1) % len(armies)]
    if following.id == draft.army:
        raise Refusal("There is nobody to pass to. Bring in an opponent with /game invite.")
    if TO_MOVE in following.statuses:
        raise Refusal(f"It is already {following.name}'s move, and they have been told.")
    if TO_MOVE in (current := mover(draft.table)).statuses:
        if current.id != draft.army and current.player is not None:
            draft.object(f"It is {current.name}'s move.")
        draft.put(current.id, "statuses", TO_MOVE, None)
    draft.put(following.id, "statuses", TO_MOVE, Status("To move"))
    return following


def victory_points(army: Unit) -> int:
    return counter.value if (counter := army.counters.get(VICTORY_POINTS)) else 0


def without_scores(army: Unit) -> Unit:
    """The army less what a status card shows elsewhere."""
    counters = {key: counter for key, counter in army.counters.items() if key != VICTORY_POINTS}
    return replace(army, counters=counters)


def declare(draft: Draft, named: list[Unit]) -> None:
    """The winners are the armies named, or else those with the most victory points."""
    for army in named or _leaders(draft.table):
        draft.put(army.id, "statuses", WINNER, Status("Winner"))


def winners(table: Table) -> list[Unit]:
    return [army for army in table.armies if WINNER in army.statuses]


def result(table: Table) -> str:
    if not (best := winners(table)):
        return "No result"
    points = sorted(map(victory_points, table.armies), reverse=True)
    decided_it = len(points) > 1 and best == _leaders(table)
    score = f", {'–'.join(map(str, points))} on VP" if decided_it else ""
    return ("A draw" if best[1:] else f"{best[0].name} wins") + score


def _leaders(table: Table) -> list[Unit]:
    """The armies with the most victory points, if any has scored."""
    most = max(map(victory_points, table.armies))
    return [army for army in table.armies if most and victory_points(army) == most]


def _seat_name(table: Table, player: int, name: str) -> str:
    if army := table.army_of(player):
        raise Refusal(f"{army.name} is already in this game.")
    return numbered(name, (army.name for army in table.armies))
