"""Finds the programs to measure, and runs them."""

import os
import subprocess
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

SUFFIXES = (".sysu.c", ".sy", ".c")
TIME_LIMIT = 60


@dataclass(frozen=True)
class Run:
    seconds: float
    behaviour: bytes


@dataclass(frozen=True)
class Case:
    """NAME.c or NAME.sy. NAME.in is its input; NAME.out its output and then its exit code."""

    source: Path
    name: str

    @property
    def is_sysy(self) -> bool:
        return self.source.suffix == ".sy"

    def expected(self) -> bytes | None:
        path = self.source.with_name(f"{self.name}.out")
        if not path.exists():
            return None
        output, _, code = path.read_bytes().rstrip().rpartition(b"\n")
        return behaviour(output, code)

    def run(self, program: Path) -> Run | None:
        """Returns None if the program runs for too long."""
        given, printed = self.source.with_name(f"{self.name}.in"), program.with_suffix(".txt")
        with open(given if given.exists() else os.devnull) as stdin, printed.open("w") as stdout:
            start = time.perf_counter()
            # With its own `timeout`, subprocess would poll for the end, and see it late.
            code = subprocess.call(
                ["timeout", str(TIME_LIMIT), program],
                stdin=stdin,
                stdout=stdout,
                stderr=subprocess.DEVNULL,
                cwd=program.parent,
            )
            seconds = time.perf_counter() - start
        if seconds >= TIME_LIMIT:
            return None
        return Run(seconds, behaviour(printed.read_bytes(), b"%d" % code))


def behaviour(output: bytes, code: bytes) -> bytes:
    return output.replace(b"\r", b"").strip() + b"\n" + code.strip()


def find_cases(places: Iterable[Path]) -> list[Case]:
    found = []
    for place in places:
        for path in sorted(place.rglob("*")) if place.is_dir() else [place]:
            suffix = next((s for s in SUFFIXES if path.name.endswith(s)), None)
            if suffix and path.is_file():
                found.append(Case(path.resolve(), path.name.removesuffix(suffix)))
    return found
