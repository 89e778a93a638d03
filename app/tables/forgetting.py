"""What an admin has erased must also leave a table's memory, which would write it back."""

from collections.abc import Sequence

import regex
from msgspec.structs import replace

from app.storage.erasing import alias
from app.tables import matches
from app.tables.room import Room
from app.tables.text import searchable


def forget_match(room: Room, match_id: str) -> None:
    """A table that still shows this match's result goes back to its lobby."""
    if room.play and room.play.row.id == match_id:
        matches.back_to_lobby(room)


def erase_name(room: Room, spellings: Sequence[str]) -> None:
    for member in room.members.by_id.values():
        if member.name in spellings and not member.bot:
            member.name = alias(member.id if member.claims is None else member.claims)
    _erase_from_chat(room, spellings)
    if play := room.play:
        for seat, player in enumerate(play.players):
            if player.name in spellings and not player.bot:
                name = alias(player.member)
                play.players[seat] = replace(player, name=name, search_name=searchable(name))
                if play.wait:
                    room.change.writes.append(play.players[seat])


def _erase_from_chat(room: Room, spellings: Sequence[str]) -> None:
    """From their own lines, and from what anyone said about them."""
    mention = regex.compile(r"(?<!\w)\L<names>(?!\w)", regex.IGNORECASE, names=spellings)
    for index, line in enumerate(list(room.chat)):
        name = alias(line.member) if line.name in spellings else line.name
        erased = replace(line, name=name, text=line.text and mention.sub("…", line.text))
        if erased != line:
            room.chat[index] = erased
            room.change.writes.append(erased)
