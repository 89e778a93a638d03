"""Members who join with `program: true`."""

from tests.support.tables import refused


async def test_a_program_never_inherits_the_table(tables):
    (host,) = await tables.table(players=1, start=False)
    program = await tables.join(host.code, "Dice", program=True)
    person = await tables.join(host.code, "Ben")
    await host.do("leave")
    await tables.wait(1000)
    assert program.state["table"]["owner"] == program.state["table"]["host"] == person.me

    await person.hang_up()
    await tables.wait(600_000)
    assert program.state["table"]["host"] == person.me


async def test_a_program_stays_one_after_a_restart_and_nobody_can_claim_it(tables):
    (host,) = await tables.table(players=1, start=False)
    await tables.join(host.code, "Dice", program=True)
    await tables.restart()
    host = await host.reconnect()
    assert [seat["program"] for seat in host.state["seats"]] == [False, True]
    assert await refused(tables.join(host.code, "Dice", claim=True)) == "nobody_to_claim"
