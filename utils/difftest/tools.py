"""Runs LLVM's tools under a limit on processor time, which a busy machine does not disturb."""

import os
import re
import signal
import subprocess
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# Only a process that is blocked, and so uses no processor, meets this limit.
WALL_SECONDS = 600


@dataclass(frozen=True)
class Result:
    status: int
    output: str
    errors: str

    @property
    def timed_out(self) -> bool:
        return self.status == -signal.SIGPROF

    def describe(self) -> str:
        if self.timed_out:
            return "ran out of time"
        ending = f"exit {self.status}" if self.status >= 0 else signal.Signals(-self.status).name
        running = re.findall(r"Running pass .*", self.errors)
        return ": ".join([ending, *(running[-1:] or self.errors.splitlines()[:1])])[:120]


def run(command: list[str], folder: Path, seconds: float) -> Result:
    done = subprocess.run(
        command,
        cwd=folder,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="backslashreplace",
        timeout=WALL_SECONDS,
        preexec_fn=lambda: signal.setitimer(signal.ITIMER_PROF, seconds),
        env={**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"},
    )
    return Result(done.returncode, done.stdout, done.stderr)


@dataclass(frozen=True)
class Tools:
    llvm_bin: Path
    plugin: Path

    def llvm(self, tool: str, *arguments: str) -> list[str]:
        return [str(self.llvm_bin / tool), *arguments]

    def execute(self, module: str) -> list[str]:
        """At -O0 the back end is quick and does not optimise; the default JIT ignores -O0."""
        # In the JIT's own, large code model, LLVM 22 at -O0 can miscompile exception handlers.
        model = ["-code-model=small", "-relocation-model=pic"]
        return self.llvm("lli", "-jit-kind=mcjit", "-O0", *model, module)
