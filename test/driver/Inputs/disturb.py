"""Disturbs sysu-cc in the middle of its work; prints how it ended and which files it left."""

import ctypes
import os
import resource
import signal
import subprocess
import tempfile
from pathlib import Path

SOURCES = {"long.c", "waiting.c", "fifo.h"}


def start(*arguments, **options):
    return subprocess.Popen(["sysu-cc", *arguments], stderr=subprocess.PIPE, text=True, **options)


def show(name, child):
    messages = " ".join(child.stderr.read().splitlines())
    code = child.wait(timeout=60)
    ending = signal.Signals(-code).name if code < 0 else f"exit {code}"
    print(f"{name}: {ending}, left {sorted(set(os.listdir()) - SOURCES)}, {messages}")


def signal_while_reading(name, number):
    child = start("-c", "waiting.c", "-o", "out", preexec_fn=plain_process)
    # This returns once the compiler has opened the header, and so its output too.
    with open("fifo.h", "w"):
        # A crash strikes the thread that compiles, not just any.
        [worker] = set(map(int, os.listdir(f"/proc/{child.pid}/task"))) - {child.pid}
        ctypes.CDLL(None).tgkill(child.pid, worker, number)
        show(name, child)


def plain_process():
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def limit_file_size():
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    Path("long.c").write_text("int x;\n" * 100_000)
    Path("waiting.c").write_text('#include "fifo.h"\n')
    os.mkfifo("fifo.h")

    signal_while_reading("interrupt", signal.SIGINT)
    piped = start("-E", "long.c", stdout=subprocess.PIPE)
    piped.stdout.close()
    show("closed pipe", piped)
    show("size limit", start("-E", "long.c", "-o", "out", preexec_fn=limit_file_size))
    signal_while_reading("crash", signal.SIGSEGV)
