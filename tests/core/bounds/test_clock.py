import gc
import time

import pytest

from quorum.core.bounds.clock import off_the_clock
from quorum.core.bounds.errors import TooLarge
from quorum.core.bounds.limits import budget

SECONDS = 0.05


def spin():
    end = time.thread_time() + 2 * SECONDS
    while time.thread_time() < end:
        pass


class SlowToCollect:
    def __init__(self):
        self.cycle = self

    def __del__(self):
        spin()


def test_work_past_the_budget_is_refused():
    with pytest.raises(TooLarge), budget(SECONDS):
        spin()


def test_a_long_garbage_collection_does_not_spend_the_budget():
    garbage = SlowToCollect()
    gc.collect()
    started = time.thread_time()

    with budget(SECONDS):
        del garbage
        gc.collect()

    assert time.thread_time() - started > SECONDS


def test_a_break_inside_another_is_given_back_once():
    with pytest.raises(TooLarge), budget(SECONDS):
        with off_the_clock(), off_the_clock():
            spin()
        spin()
