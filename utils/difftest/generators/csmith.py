"""Small Csmith programs: pointers, structures, bit-fields, volatile and goto, with a checksum."""

import random

from tools import Tools

FLAGS = ["-I/usr/include/csmith"]


def command(rng: random.Random, tools: Tools) -> list[str]:
    limits = {
        "seed": rng.getrandbits(31),
        "max-funcs": rng.randint(2, 4),
        "max-block-depth": 3,
        "max-block-size": rng.randint(2, 3),
        "max-expr-complexity": rng.randint(3, 7),
        "max-array-dim": 2,
        "max-array-len-per-dim": 6,
    }
    options = [word for name, value in limits.items() for word in (f"--{name}", str(value))]
    # Csmith's unions and packed structures are not always free of undefined behaviour.
    return ["csmith", "--concise", "--no-argc", "--no-unions", "--no-packed-struct", *options]
