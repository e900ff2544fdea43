import os
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from queue import Queue

import psutil
import pytest

from altsmith.errors import PictureError
from altsmith.workspace.worker import Worker, WorkerDiedError
from workspace import worker_jobs as jobs


@pytest.fixture(scope="module")
def worker():
    with closing(Worker()) as started:
        yield started


def submit(worker, job):
    heard = Queue()
    return worker.submit(job, lambda *outcome: heard.put(outcome)), heard


def outcome_of(worker, job):
    return submit(worker, job)[1].get(timeout=60)


def test_progress_comes_before_the_result(worker):
    _, heard = submit(worker, jobs.count)
    assert [heard.get(timeout=60)[1] for _ in range(4)] == [0, 1, 2, "counted"]


def test_a_cancelled_job_makes_way_and_says_no_more(worker):
    ticket, heard = submit(worker, jobs.until_cancelled)
    _, child = heard.get(timeout=60)
    worker.cancel(ticket)
    assert outcome_of(worker, jobs.process_id) == ("done", child)
    assert child != os.getpid()
    assert heard.empty()


def test_cancelling_waits_for_a_listener_that_is_running(worker):
    steps = Queue()

    def listener(*_):
        steps.put("began")
        time.sleep(0.05)
        steps.put("ended")

    ticket = worker.submit(jobs.process_id, listener)
    steps.get(timeout=60)
    worker.cancel(ticket)
    assert steps.get_nowait() == "ended"


def test_errors_keep_their_type_or_are_explained(worker):
    assert isinstance(outcome_of(worker, jobs.refuse)[1], PictureError)
    assert "KeyError" in str(outcome_of(worker, jobs.break_down)[1])


def test_a_crash_fails_its_job_and_the_next_one_works(worker):
    assert isinstance(outcome_of(worker, jobs.crash)[1], WorkerDiedError)
    assert outcome_of(worker, jobs.process_id)[0] == "done"


def test_the_child_does_not_outlive_a_killed_parent():
    script = """
import time, worker_jobs
from altsmith.workspace.worker import Worker
Worker().submit(worker_jobs.until_cancelled, lambda _, child: print(child, flush=True))
time.sleep(600)
"""
    with subprocess.Popen([sys.executable, "-c", script], cwd=Path(__file__).parent, stdout=subprocess.PIPE) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
        parent.communicate(timeout=60)  # the pipe closes once the child, which shares it, has gone too
    assert not child.is_running() or child.status() != psutil.STATUS_SLEEPING
