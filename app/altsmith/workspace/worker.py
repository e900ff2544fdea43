"""Runs jobs in a child process.

A thread would not do. Loading a model or a word list holds Python's lock for long enough to freeze a window, and a
crash in a decoder or a GPU driver would take the window with it.
"""

import itertools
import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, Literal

from altsmith.errors import AltsmithError

Outcome = Literal["progress", "done", "failed"]
Listener = Callable[[Outcome, Any], None]


class WorkerDiedError(AltsmithError):
    pass


@dataclass(frozen=True)
class Control:
    """A running job's line to whoever asked for it."""

    cancelled: Callable[[], bool]
    report: Callable[[Any], None]


class Worker:
    """The child starts with the first job, starts again after a crash, and ends when this process does."""

    def __init__(self, *, jobs_at_once: int = 1) -> None:
        self._jobs_at_once = jobs_at_once
        self._tickets = itertools.count()
        self._listeners: dict[int, Listener] = {}
        self._telling = threading.RLock()
        self._child: tuple[BaseProcess, Connection] | None = None
        self._sent: set[int] = set()
        # Starting a process and filling a pipe both block, so the caller's thread does neither.
        self._sender = ThreadPoolExecutor(1)

    def submit(self, job: Callable[[Control], Any], listener: Listener) -> int:
        """Queue a picklable job and give its ticket. The listener is called on another thread."""
        ticket = next(self._tickets)
        self._listeners[ticket] = listener
        self._sender.submit(self._send_job, ticket, job)
        return ticket

    def cancel(self, ticket: int) -> None:
        """Once this returns the listener is not running and will not be called, so its owner can be destroyed."""
        with self._telling:
            listener = self._listeners.pop(ticket, None)
        if listener:
            self._sender.submit(self._send, (ticket, None))

    def close(self) -> None:
        self._listeners.clear()
        self._sender.shutdown(cancel_futures=True)
        if self._child:
            self._child[0].kill()

    def _send_job(self, ticket: int, job: Callable[[Control], Any]) -> None:
        try:
            self._child = self._child or self._start()
            self._sent.add(ticket)
            self._send((ticket, job))
        except Exception as error:  # the executor would keep it, and the asker would wait for ever
            self._tell(ticket, "failed", WorkerDiedError(f"background work could not start ({error})"))

    def _send(self, message: object) -> None:
        if self._child:
            with suppress(OSError):  # the child has died, which the receiver reports
                self._child[1].send(message)

    def _start(self) -> tuple[BaseProcess, Connection]:
        context = multiprocessing.get_context("spawn")  # forking a process that has threads is unsafe
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs, self._jobs_at_once), daemon=True)
        process.start()
        theirs.close()
        threading.Thread(target=self._receive, args=(ours,), daemon=True).start()
        return process, ours

    def _receive(self, connection: Connection) -> None:
        with suppress(EOFError, OSError):
            while True:
                self._tell(*connection.recv())
        with suppress(RuntimeError):  # already closed
            self._sender.submit(self._bury)

    def _bury(self) -> None:
        lost, self._sent, self._child = self._sent, set(), None
        for ticket in sorted(lost):
            self._tell(ticket, "failed", WorkerDiedError("background work stopped unexpectedly; memory may be short"))

    def _tell(self, ticket: int, outcome: Outcome, value: object) -> None:
        with self._telling:
            listener = self._listeners.get(ticket)
            if outcome != "progress":
                self._listeners.pop(ticket, None)
                self._sent.discard(ticket)
            if listener:
                listener(outcome, value)


def _serve(connection: Connection, jobs_at_once: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C in a terminal is the parent's to handle
    wanted: set[int] = set()
    sending = threading.Lock()

    def send(ticket: int, outcome: Outcome, value: object) -> None:
        with sending:
            connection.send((ticket, outcome, value))

    def run(ticket: int, job: Callable[[Control], Any]) -> None:
        control = Control(lambda: ticket not in wanted, lambda value: send(ticket, "progress", value))
        try:
            send(ticket, "done", None if control.cancelled() else job(control))
        except AltsmithError as error:
            send(ticket, "failed", error)
        except Exception as error:
            traceback.print_exc()
            send(ticket, "failed", AltsmithError(f"unexpected {type(error).__name__}: {error}"))
        wanted.discard(ticket)

    pool = ThreadPoolExecutor(jobs_at_once)
    try:
        while True:
            ticket, job = connection.recv()
            if job is None:
                wanted.discard(ticket)
            else:
                wanted.add(ticket)
                pool.submit(run, ticket, job)
    except (EOFError, OSError):
        pass  # the parent has gone
    except Exception:
        traceback.print_exc()
    os._exit(0)  # without waiting for the job in hand
