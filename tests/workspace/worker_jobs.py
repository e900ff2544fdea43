"""Jobs for the worker's tests, in a module that the child process can import."""

import os
import time

from altsmith.errors import PictureError


def process_id(control):
    return os.getpid()


def count(control):
    for number in range(3):
        control.report(number)
    return "counted"


def until_cancelled(control):
    control.report(os.getpid())
    while not control.cancelled():
        time.sleep(0.01)


def refuse(control):
    raise PictureError("a.png: no such file")


def break_down(control):
    raise KeyError("lost")


def crash(control):
    os._exit(1)
