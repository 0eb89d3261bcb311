"""Races sysu's tools against Clang's on the same file and the same job."""

import math
import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from compilers import BuildError, Toolchain, call


@dataclass(frozen=True)
class Job:
    name: str
    peer: list[str]
    ours: list[str]


@dataclass(frozen=True)
class Cost:
    seconds: float = math.inf
    megabytes: float = math.inf

    def least(self, other: "Cost") -> "Cost":
        return Cost(min(self.seconds, other.seconds), min(self.megabytes, other.megabytes))


def jobs(toolchain: Toolchain, source: Path, scratch: Path) -> Iterator[Job]:
    lex, parse, cc = (str(toolchain.build / f"bin/sysu-{name}") for name in ("lex", "parse", "cc"))
    clang, opt = toolchain.clang, str(Path(toolchain.clang).with_name("opt"))
    file = ["-w", "-isystem", str(toolchain.build / "include"), str(source)]
    out = ["-o", str(scratch / "out")]
    check = [clang, "-fsyntax-only", *file]

    def alike(name: str, *flags: str) -> Job:
        return Job(name, [clang, *flags, *file, *out], [cc, *flags, *file, *out])

    yield alike("preprocess", "-E")
    yield Job("tokens", [*check, "-Xclang", "-dump-tokens"], [lex, *file])
    yield Job("check", check, [parse, "-fsyntax-only", *file])
    if tcc := shutil.which("tcc"):
        yield Job("check, against tcc", [tcc, "-c", *file, *out], [parse, "-fsyntax-only", *file])
    yield Job("text tree", [*check, "-Xclang", "-ast-dump"], [parse, "--emit=ast", *file])
    yield Job("JSON tree", [*check, "-Xclang", "-ast-dump=json"], [parse, *file])
    yield alike("bitcode", "-c", "-emit-llvm")
    yield alike("object, -O0", "-c")
    yield alike("object, -O2", "-c", "-O2")
    module = str(scratch / "in.bc")
    call([clang, "-O3", "-Xclang", "-disable-llvm-passes", "-emit-llvm", "-c", *file, "-o", module])
    plugin = f"-load-pass-plugin={toolchain.build}/lib/libSysuOpt.so"
    yield Job(
        "sysu-opt",
        [opt, "-passes=default<O3>", module, *out],
        [opt, plugin, "-passes=sysu-opt", module, *out],
    )


def measure(command: list[str]) -> Cost:
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
    if status:
        raise BuildError(f"this fails: {' '.join(command)}")
    return Cost(seconds, usage.ru_maxrss / 1024)


def race(job: Job, rounds: int) -> tuple[Cost, Cost]:
    """The peer's least cost and ours. Quick jobs get more rounds, as their times vary more."""
    peer = ours = Cost()
    deadline = time.perf_counter() + 0.2 * rounds
    while rounds > 0 or time.perf_counter() < deadline:
        peer, ours = peer.least(measure(job.peer)), ours.least(measure(job.ours))
        rounds -= 1
    return peer, ours
