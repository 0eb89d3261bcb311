"""Races the compilers on one case."""

import math
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from cases import Case
from compilers import BuildError, Compiler, Toolchain

OURS = "sysu"


@dataclass
class Result:
    """The least time of each compiler whose program was right in every round."""

    name: str
    seconds: dict[str, float] = field(default_factory=dict)
    problems: dict[str, str] = field(default_factory=dict)

    @property
    def ratio(self) -> float | None:
        """The fastest peer's time over ours."""
        peers = [seconds for name, seconds in self.seconds.items() if name != OURS]
        return min(peers) / self.seconds[OURS] if peers and OURS in self.seconds else None


def geometric_mean(results: Sequence[Result]) -> float:
    ratios = [result.ratio for result in results if result.ratio]
    return statistics.geometric_mean(ratios) if ratios else math.nan


@dataclass
class Race:
    toolchain: Toolchain
    case: Case
    scratch: Path
    show: Callable[[str], None]

    def __post_init__(self) -> None:
        self.expected = self.case.expected()
        self.result = Result(self.case.name)

    def run(self, compilers: Sequence[Compiler], rounds: int) -> Result:
        """Without a NAME.out, the first compiler's program says what is right."""
        for compiler in compilers:
            self.show(f"building with {compiler.name}")
            self.enter(compiler)
        for turn in range(1, rounds):
            self.show(f"round {turn + 1} of {rounds}")
            for name in list(self.result.seconds):
                self.time(name)
        return self.result

    def enter(self, compiler: Compiler) -> None:
        # SysY's signed arithmetic wraps. Compilers of C are told so only if it matters.
        may_wrap = self.case.is_sysy and compiler.sysy_flags
        attempts: list[list[str]] = [[], ["-fwrapv"]] if may_wrap else [[]]
        if may_wrap and self.expected is None:
            self.try_flags(compiler, ["-fwrapv"])
            self.result.seconds.clear()
        for flags in attempts:
            if self.try_flags(compiler, flags):
                return

    def try_flags(self, compiler: Compiler, flags: list[str]) -> bool:
        try:
            self.toolchain.make(compiler, self.case, self.scratch / compiler.name, flags)
        except BuildError as error:
            self.result.problems[compiler.name] = str(error)
            return False
        return self.time(compiler.name)

    def time(self, name: str) -> bool:
        run = self.case.run(self.scratch / name)
        if run and self.expected is None:
            self.expected = run.behaviour
        if not run or run.behaviour != self.expected:
            self.result.problems[name] = "wrong output" if run else "too slow"
            self.result.seconds.pop(name, None)
            return False
        self.result.problems.pop(name, None)
        self.result.seconds[name] = min(run.seconds, self.result.seconds.get(name, math.inf))
        return True
