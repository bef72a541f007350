import multiprocessing
import os
import signal
import time
from contextlib import closing
from functools import partial
from itertools import count
from operator import call

import pytest

from smallprint.cli.workers import share_out
from smallprint.errors import ModelError
from smallprint.inference.folder import ModelFolder


def shared(jobs):
    return share_out(call, jobs, 2, lambda _job: "lost")


def test_outcomes_keep_their_order_and_a_process_that_dies_costs_only_its_item():
    jobs = [
        partial(time.sleep, 0.2),
        partial(signal.raise_signal, signal.SIGKILL),
        *(partial(str, n) for n in range(40)),
    ]
    assert list(shared(jobs)) == [None, "lost", *map(str, range(40))]


def test_an_endless_list_is_read_only_a_little_ahead():
    numbers = count()
    with closing(shared(partial(str, number) for number in numbers)) as outcomes:
        assert next(outcomes) == "0"
        assert next(numbers) < 50


def test_closing_ends_the_processes_in_mid_task():
    with closing(shared([os.getpid, signal.pause, signal.pause])) as outcomes:
        assert next(outcomes) != os.getpid()
    assert not multiprocessing.active_children()


def test_a_broken_model_stops_everything(tmp_path):
    with pytest.raises(ModelError, match="is missing"):
        list(shared([ModelFolder(tmp_path).fingerprint]))
