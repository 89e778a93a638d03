import gc
import weakref

import pytest

from app.web.garbage import Collector


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture
def collector():
    gc.collect()
    gc.disable()
    yield Collector()
    gc.enable()


def test_a_young_cycle_goes_at_once(collector):
    knot = weakref.ref(Knot())

    collector.collect()

    assert knot() is None


def test_an_old_cycle_goes_once_the_heap_has_grown_and_no_sooner(collector):
    held = Knot()
    collector.collect()
    knot, held = weakref.ref(held), None
    for _ in range(40):
        collector.collect()
    assert knot() is not None

    held = [object() for _ in range(200_000)]
    for _ in range(20):
        collector.collect()

    assert knot() is None
