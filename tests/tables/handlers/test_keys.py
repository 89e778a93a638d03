"""A member's key signs any device in, until it is replaced."""

import pytest

from app.tables.interface import Arrive, GiveKey, NewKey
from engine.refusal import Refusal
from tests.support.tables import refused


async def new_key(guest, **fields):
    return await guest.tables.registry.ask(guest.code, NewKey(guest.token, **fields))


async def open_key(tables, code, key):
    return await tables.connect(code, await tables.registry.ask(code, Arrive(key)))


async def test_a_key_opens_the_same_place_again_and_again_and_signs_nobody_out(tables):
    _, phone = await tables.table()
    key = await new_key(phone)
    await tables.restart()
    phone = await phone.reconnect()

    devices = [await open_key(tables, phone.code, key) for _ in range(2)]

    assert [device.state["view"] for device in devices] == [phone.state["view"]] * 2
    assert [(await each.reconnect()).me for each in (phone, devices[0])] == [phone.me] * 2
    assert key not in str(tables.rows("SELECT * FROM credentials"))


@pytest.mark.parametrize("sign_out", [False, True])
async def test_a_new_key_ends_the_old_and_if_wished_the_other_devices(tables, sign_out):
    _, phone = await tables.table()
    old = await new_key(phone)
    tablet = await open_key(tables, phone.code, old)

    new = await new_key(tablet, sign_out=sign_out)

    with pytest.raises(Refusal, match="replaced"):
        await open_key(tables, phone.code, old)
    assert (await open_key(tables, phone.code, new)).me == (await tablet.reconnect()).me == phone.me
    if sign_out:
        assert (phone.parting, tablet.close_code) == ("signed_out", None)
        with pytest.raises(Refusal, match="does not know"):
            await phone.reconnect()
    else:
        assert (phone.close_code, (await phone.reconnect()).me) == (None, phone.me)


async def test_the_true_holders_key_undoes_a_false_claim_with_all_its_keys_and_devices(tables):
    host, olga = await tables.table()
    her_key = await new_key(olga)
    await olga.hang_up()
    ned = await tables.join(host.code, "Player 1", claim=True)
    await host.do("approve", member=ned.me)
    his_key = await new_key(ned, sign_out=True)
    his_tablet = await open_key(tables, host.code, his_key)

    assert (await open_key(tables, host.code, her_key)).state["you"] == 1

    assert his_tablet.parting == "seat_reclaimed"
    for attempt in (his_tablet.reconnect, lambda: open_key(tables, host.code, his_key)):
        with pytest.raises(Refusal):
            await attempt()


async def test_the_key_of_someone_who_was_removed_opens_nothing(tables):
    host, ned = await tables.table()
    key = await new_key(ned)

    await host.do("remove", member=ned.me)

    with pytest.raises(Refusal, match="key"):
        await open_key(tables, host.code, key)


async def test_opening_an_admins_key_shuts_out_the_devices_that_were_lost(tables):
    lost, _ = await tables.table()
    key = await tables.registry.ask(lost.code, GiveKey(lost.me))
    await new_key(lost, sign_out=True)

    phone, tablet = [await open_key(tables, lost.code, key) for _ in range(2)]

    assert (lost.parting, await refused(lost.reconnect())) == ("signed_out", "bad_token")
    assert (phone.me, phone.close_code, tablet.me) == (lost.me, None, lost.me)
