"""Remembers recent answers, so that a command that is sent again has no second effect."""

from collections import defaultdict

from app.storage.queries.load import StoredTable
from app.tables.frames import Ack, Refused
from app.tables.play.moves import lost_to
from app.tables.runtime.connection import Connection
from engine.refusal import Refusal

REMEMBERED = 64
"""How many acks, and how many refusals, are kept for each member. They are kept separately so that
a flood of refusals cannot push out the acks.
"""


class CommandCache:
    def __init__(self, stored: StoredTable) -> None:
        self._acks: defaultdict[int, dict[str, int]] = defaultdict(dict)
        self._refusals: defaultdict[int, dict[str, Refused]] = defaultdict(dict)
        self._pending: defaultdict[int, dict[str, list[Connection]]] = defaultdict(dict)
        for row in stored.match.actions if stored.match else ():
            if row.member is not None and row.command_id is not None:
                self.ack(row.member, row.command_id, row.version)
        for race in stored.match.races if stored.match else ():
            lost = lost_to(race.winner, race.loser_moment - race.winner_moment)
            self.refuse(race.member, race.command_id, lost)
        for member in stored.members:
            self._acks[member.id] |= member.acked

    def admit(self, member: int, command_id: str, connection: Connection) -> bool:
        """Returns True for a new command, and marks it pending. A repeat gets the first one's
        answer.
        """
        if (version := self._acks[member].get(command_id)) is not None:
            connection.send(Ack(command_id, version))
        elif refused := self._refusals[member].get(command_id):
            connection.send(refused)
        elif askers := self._pending[member].get(command_id):
            if connection not in askers:
                askers.append(connection)
        else:
            self._pending[member][command_id] = [connection]
            return True
        return False

    def pending(self, member: int) -> int:
        return len(self._pending[member])

    def ack(self, member: int, command_id: str, version: int) -> None:
        acks = self._acks[member]
        acks[command_id] = version
        if len(acks) > REMEMBERED:
            del acks[next(iter(acks))]
        for connection in self._pending[member].pop(command_id, ()):
            connection.send(Ack(command_id, version))

    def refuse(self, member: int, command_id: str, refusal: Refusal) -> None:
        refusals = self._refusals[member]
        refused = refusals[command_id] = Refused.of(command_id, refusal)
        if len(refusals) > REMEMBERED:
            del refusals[next(iter(refusals))]
        for connection in self._pending[member].pop(command_id, ()):
            connection.send(refused)

    def keep_only(self, members: set[int]) -> None:
        for cache in (self._acks, self._refusals, self._pending):
            for member in cache.keys() - members:
                if not self._pending.get(member):
                    del cache[member]
