"""A tournament, played by guests in the test's own process."""

from tests.support.tables import play_on

SHORT = {"first_game": True}


async def gather(tables, people, game="arne", options=SHORT, **fields):
    """A lobby in which everyone is connected and wants to play. The first guest is host."""
    guests = await tables.table(game, 1, start=False, options=options, **fields)
    for n in range(1, people):
        guests.append(await tables.join(guests[0].code, f"Player {n}", queue=True))
    await tables.wait(50 * people)
    return guests


def tournament(guest):
    return guest.state["table"]["tournament"]


async def sit_down(guests):
    """For each side table, the sockets of those of these guests who play there."""
    tables, tokens = guests[0].tables, {guest.me: guest.token for guest in guests}
    return [
        [await tables.connect(side["code"], tokens[m]) for m in side["members"] if m in tokens]
        for side in tournament(guests[0])["tables"]
    ]


async def play_round(guests):
    """Returns the side tables' sockets, once the parent has the results."""
    host, sides = guests[0], await sit_down(guests)
    for players in sides:
        for player in players:
            await player.command("take_back")
        await play_on(players)
    await host.tables.wait(5000, lambda: tournament(host)["status"] != "playing")
    return sides
