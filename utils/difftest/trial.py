"""One generated program through its pipelines."""

import random
import shlex
import shutil
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import generators
import pipelines
from tools import Result, Tools, run

INPUT, OUTPUT = "input.ll", "output.bc"
COMPILE_SECONDS = 20.0
REFERENCE_SECONDS = 0.4
OPTIMISED_SECONDS = 5.0
# While remarks are saved, LLVM 22's vectoriser crashes on a loop that a computed goto enters.
VECTORISER_CRASH = 'Running pass "loop-vectorize'


@dataclass(frozen=True)
class Settings:
    tools: Tools
    keep: Path
    pipelines: int
    passes: list[str]


@dataclass
class Outcome:
    skipped: bool = False
    pipelines: int = 0
    fired: set[str] = field(default_factory=set)
    failures: list[str] = field(default_factory=list)


class Trial:
    def __init__(self, settings: Settings, generator: str, seed: int, folder: Path) -> None:
        self.settings, self.tools, self.folder = settings, settings.tools, folder
        self.generator = generators.Generator(generator)
        self.name = f"{generator}-{seed}"
        self.rng = random.Random(self.name)
        self.outcome = Outcome()
        self.expected: Result | None = None

    def run(self) -> Outcome:
        if not self.prepare():
            return self.outcome
        for index in range(self.settings.pipelines):
            pipeline = self.choose_pipeline(index)
            command = pipeline.command(self.tools, INPUT, OUTPUT)
            self.outcome.pipelines += 1
            if problem := self.check(command):
                self.fail(f"{problem}\n  {pipeline}", command)
        return self.outcome

    def choose_pipeline(self, index: int) -> pipelines.Pipeline:
        if self.settings.passes:
            return pipelines.alone(self.rng, self.settings.passes)
        if index == 0:
            return pipelines.whole(self.rng)
        return pipelines.partial(self.rng, self.outcome.fired)

    def prepare(self) -> bool:
        """Makes the input IR and runs it. Returns whether there is a program to test."""
        text = self.generator.generate(self.rng, self.tools, self.folder)
        if self.generator.suffix == ".ll":
            (self.folder / INPUT).write_text(text)
            return True
        source = self.folder / f"program{self.generator.suffix}"
        source.write_text(text)
        command = self.front_end(source.name)
        if (compiled := run(command, self.folder, COMPILE_SECONDS)).status:
            self.fail(f"the program does not compile: {compiled.describe()}", command)
            return False
        self.expected = run(self.tools.execute(INPUT), self.folder, REFERENCE_SECONDS)
        self.outcome.skipped = self.expected.timed_out
        if self.expected.status and not self.outcome.skipped:
            self.fail(f"the program fails unoptimised: {self.expected.describe()}", command)
        return self.expected.status == 0

    def front_end(self, source: str) -> list[str]:
        """Clang's IR, in the variety in which users bring it."""
        flags = ["-w", "-ffp-contract=off", *self.generator.flags]
        flags += ["-O0"] if self.rng.random() < 0.2 else ["-O2", "-Xclang", "-disable-llvm-passes"]
        for flag, share in (("-g", 0.2), ("-march=native", 0.5), ("-fwrapv", 0.25)):
            if self.rng.random() < share:
                flags.append(flag)
        return self.tools.llvm("clang", *flags, "-emit-llvm", "-S", source, "-o", INPUT)

    def check(self, command: list[str]) -> str | None:
        """Returns what went wrong, if anything did."""
        optimised = run(command, self.folder, COMPILE_SECONDS)
        if optimised.status and VECTORISER_CRASH in optimised.errors:
            command = pipelines.without_remarks(command)
            optimised = run(command, self.folder, COMPILE_SECONDS)
        if optimised.status:
            return f"the optimiser failed: {optimised.describe()}"
        if (remarks := self.folder / pipelines.REMARKS).exists():
            self.outcome.fired |= pipelines.passes_that_fired(remarks.read_text(errors="replace"))
        if self.expected is None:
            return None
        actual = run(self.tools.execute(OUTPUT), self.folder, OPTIMISED_SECONDS)
        if actual.status:
            return f"the optimised program failed: {actual.describe()}"
        return None if actual.output == self.expected.output else "the output differs"

    def fail(self, problem: str, command: list[str]) -> None:
        """Keeps the files, with a script that fails for as long as the fault is there."""
        kept = self.settings.keep / f"{self.name}-{self.outcome.pipelines}"
        shutil.copytree(self.folder, kept, dirs_exist_ok=True)
        steps = ["#!/bin/sh -e", 'cd "$(dirname "$0")"', shlex.join(command)]
        if self.expected and self.outcome.pipelines:
            (kept / "expected.txt").write_text(self.expected.output)
            steps.append(f"{shlex.join(self.tools.execute(OUTPUT))} >actual.txt")
            steps.append("diff expected.txt actual.txt")
        replay = kept / "replay"
        replay.write_text("\n".join(steps) + "\n")
        replay.chmod(0o755)
        self.outcome.failures.append(f"{self.name}: {problem}\n  {replay}")


def run_trial(settings: Settings, program: tuple[str, int]) -> Outcome:
    with tempfile.TemporaryDirectory(prefix="difftest-") as folder:
        return Trial(settings, *program, Path(folder)).run()
