"""llvm-stress modules: odd types and vectors. They compute nothing defined, and are not run."""

import random

from tools import Tools

SUFFIX = ".ll"


def command(rng: random.Random, tools: Tools) -> list[str]:
    return tools.llvm(
        "llvm-stress", f"-seed={rng.getrandbits(31)}", f"-size={rng.randint(20, 200)}"
    )
