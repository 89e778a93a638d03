"""ARNE's coach on a small budget, here or in a worker process."""

from unittest.mock import patch

from engine.arne.coach import study

SHORT_MATCH = {"hand": 12, "deck": {"take_one": 0, "draw_three": 0, "pass_hands": 0, "stop": 0}}


def briefly(work, *args, budget=30_000):
    with patch.object(study, "BUDGET", budget):
        return work(*args)
