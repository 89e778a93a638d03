"""ARNE's coach on a small budget, here or in a worker process."""

from unittest.mock import patch

import msgspec

from engine.analysis import moments
from engine.arne.coach import study
from engine.coach import Study
from engine.record import rules_of

SHORT_MATCH = {"hand": 12, "deck": {"take_one": 0, "draw_three": 0, "pass_hands": 0, "stop": 0}}


def briefly(work, *args, budget=30_000):
    with patch.object(study, "BUDGET", budget):
        return work(*args)


def analyse(record, seat):
    """The whole analysis at once, with nothing pickled between its steps."""
    game = rules_of(record)
    options = msgspec.convert(record.options, game.options)
    work = game.coach.analyse(options, seat, moments(record, seat))
    while isinstance(work, Study):
        work = work.step()
    return work
