"""The program generators: every module here whose name does not begin with an underscore.

A module has `generate(rng: random.Random) -> str`, which returns a C program that has no undefined
behaviour, prints its results and returns 0 within milliseconds. It may set `FLAGS` for Clang, and
`SUFFIX` to ".cpp", or to ".ll" for modules that are optimised and verified but not run. A module
that wraps a tool has `command(rng, tools) -> list[str]` in place of `generate`.
"""

import importlib
import pkgutil
import random
from pathlib import Path

from tools import Tools, run

TOOL_SECONDS = 20.0


class Generator:
    def __init__(self, name: str) -> None:
        self.module = importlib.import_module(f"{__name__}.{name}")
        self.suffix: str = getattr(self.module, "SUFFIX", ".c")
        self.flags: list[str] = getattr(self.module, "FLAGS", [])

    def generate(self, rng: random.Random, tools: Tools, folder: Path) -> str:
        if hasattr(self.module, "generate"):
            return str(self.module.generate(rng))
        command = self.module.command(rng, tools)
        if (result := run(command, folder, TOOL_SECONDS)).status:
            raise RuntimeError(f"{command[0]} failed: {result.describe()}")
        return result.output


def names() -> list[str]:
    modules = pkgutil.iter_modules(__path__)
    return sorted(module.name for module in modules if not module.name.startswith("_"))
