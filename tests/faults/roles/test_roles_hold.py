"""Runs the roles machine in one process, on a fake clock. `pytest -s` shows what it tried."""

from hypothesis import Phase
from hypothesis.stateful import run_state_machine_as_test

from tests.faults.machines import seeded
from tests.faults.roles.machine import Roles
from tests.faults.roles.places import OneProcess
from tests.faults.roles.world import tally
from tests.support.web_server import WebServer


class InOneProcess(Roles):
    def new_place(self):
        tables = self.new_tables()
        return OneProcess(tables, self.enter(WebServer(tables)))


def test_the_rules_about_people_and_roles_hold():
    # Each example runs a server, so shrinking one would take minutes.
    settings = seeded(examples=3, steps=60, phases=[Phase.generate], report_multiple_bugs=False)
    run_state_machine_as_test(InOneProcess, settings=settings)
    print(dict(sorted(tally.items())))
