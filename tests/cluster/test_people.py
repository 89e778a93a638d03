"""A person is the same on every node."""

import asyncio
from contextlib import aclosing, closing
from types import SimpleNamespace

from hypothesis import Phase
from hypothesis.stateful import run_state_machine_as_test

from app.storage.database import Database
from tests.faults.machines import seeded
from tests.faults.roles.machine import Roles
from tests.faults.roles.places import TwoNodes
from tests.faults.roles.world import tally
from tests.support.web_server import Device


async def test_a_cookie_works_on_both_nodes_and_signing_out_closes_sockets_on_both(cluster):
    nodes = cluster.a, cluster.b, cluster.a
    lost_at_a, lost_at_b, phone = (Device(SimpleNamespace(port=node.port)) for node in nodes)
    async with asyncio.timeout(60), aclosing(lost_at_a.http), aclosing(lost_at_b.http):
        made = await lost_at_a.create()
        lost_at_b.http.cookies = lost_at_a.http.cookies
        assert (await lost_at_b.get("me"))["id"] == made["person"]
        key = (await lost_at_b.post("me/key"))["url"].partition("#key=")[2]
        await phone.post("me/arrive", secret=key)
        sockets = []
        for device in (phone, lost_at_a, lost_at_b):
            sockets.append(await device.open(made["code"]))
            assert (await sockets[-1].next("state"))["me"] == 0
        (other,) = (each for each in (await phone.get("me"))["devices"] if not each["this"])

        async with aclosing(phone.http):
            await phone.call("DELETE", f"me/devices/{other['id']}")

        assert [await each.parting() for each in sockets[1:]] == [("signed_out", 4000)] * 2
        assert await lost_at_b.member_at(made["code"]) == "unknown_person"
        assert await sockets[0].command("here", "1") == "ack"
        await sockets[0].connection.close()


def test_the_rules_about_people_and_roles_hold_on_two_nodes(cluster):
    class OnTwoNodes(Roles):
        def new_place(self):
            return TwoNodes(cluster, self.stack.enter_context(closing(Database(cluster.url))))

    settings = seeded(examples=1, steps=30, phases=[Phase.generate], report_multiple_bugs=False)
    run_state_machine_as_test(OnTwoNodes, settings=settings)
    print(dict(sorted(tally.items())))
    assert all("Traceback" not in node.output for node in cluster.nodes)


async def test_both_nodes_give_a_person_one_try_at_the_deal_of_the_day(cluster):
    nodes = cluster.a, cluster.b, cluster.b
    ana, ana_at_b, ben = (Device(SimpleNamespace(port=node.port)) for node in nodes)
    async with asyncio.timeout(60), aclosing(ana.http), aclosing(ana_at_b.http), aclosing(ben.http):
        await ana.post("me/people", name="Ana")
        await ben.post("me/people", name="Ben")
        ana_at_b.http.cookies = ana.http.cookies
        deal = "daily/{day}/{game}".format(**(await ana.get("daily"))["deals"][0])

        tries = await asyncio.gather(*(each.post(deal) for each in (ana, ana_at_b, ben)))

        assert tries[0] == tries[1] != tries[2]
        members = [await each.member_at(tries[0]["code"]) for each in (ana, ana_at_b, ben)]
        assert members == [0, 0, "daily_alone"]
