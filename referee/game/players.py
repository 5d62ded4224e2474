"""Who plays, whose move it is, and who won."""

from msgspec.structs import replace

from referee import limits
from referee.game.draft import Draft
from referee.game.state import Status, Table, Unit
from referee.names import numbered
from referee.refusal import Refusal

# Statuses of armies. No name that a player types makes these keys.
TO_MOVE, WINNER = "#move", "#winner"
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
    return replace(army, counters=counters, statuses={key: own for key, own in army.statuses.items() if key != TO_MOVE})


def declare(draft: Draft, named: Unit | None) -> None:
    """The winner is the army named, or else the one with the most victory points."""
    best = max(victory_points(army) for army in draft.table.armies)
    leaders = [named] if named else [army for army in draft.table.armies if best and victory_points(army) == best]
    if len(leaders) == 1:
        draft.put(leaders[0].id, "statuses", WINNER, Status("Winner"))


def winner(table: Table) -> Unit | None:
    return next((army for army in table.armies if WINNER in army.statuses), None)


def result(table: Table) -> str:
    points = [victory_points(army) for army in table.armies]
    score = f", {'–'.join(map(str, sorted(points, reverse=True)))} on VP" if any(points) and points[1:] else ""
    if army := winner(table):
        return f"{army.name} wins" + (score if victory_points(army) == max(points) else "")
    return f"A draw{score}" if score else "No result"


def _seat_name(table: Table, player: int, name: str) -> str:
    if army := table.army_of(player):
        raise Refusal(f"{army.name} is already in this game.")
    return numbered(name, (army.name for army in table.armies))
