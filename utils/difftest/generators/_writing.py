"""What the generators of C share: expressions that are always defined, and a program's frame."""

import random
from collections.abc import Callable, Sequence

# Given a prefix for its names, a shape returns its definitions and the statements that run them.
Shape = Callable[[random.Random, str], tuple[str, str]]

PRELUDE = """\
#ifdef __cplusplus
extern "C"
#endif
int printf(const char *, ...);
static void show(long long value) { printf("%lld\\n", value); }
static void show_real(double value) { value == value ? printf("%a\\n", value) : printf("nan\\n"); }
static volatile int zero;
#define OPAQUE(value) ((value) + zero)
"""


def expression(rng: random.Random, names: Sequence[str], depth: int = 2) -> str:
    """An `unsigned` expression of the names."""
    if depth == 0:
        if rng.random() < 0.75:
            return f"(unsigned){rng.choice(names)}"
        return f"{rng.choice([0, 1, 2, 3, 7, 255, 1000, 2**31, 2**32 - 1])}u"
    left, right = expression(rng, names, depth - 1), expression(rng, names, rng.randrange(depth))
    forms = [
        f"{left} {rng.choice('+-*&|^+-')} {right}",
        f"{left} {rng.choice('+-^')} {right}",
        f"{left} {rng.choice('/%')} ({right} | 1)",
        f"{left} {rng.choice(['<<', '>>'])} ({right} & 15)",
        f"{left} {rng.choice(['<', '==', '>='])} {right} ? {expression(rng, names, 0)} : {right}",
    ]
    return f"({rng.choice(forms)})"


def maybe(rng: random.Random, text: str, chance: float = 0.5) -> str:
    return text if rng.random() < chance else ""


def linkage(rng: random.Random) -> str:
    """What may stand before a function's definition."""
    noinline = "__attribute__((noinline))"
    return rng.choice(["", "static", "static", f"static {noinline}", noinline])


def number(rng: random.Random, low: int, high: int) -> str:
    """An int in the range, which the optimiser may or may not know."""
    value = rng.randint(low, high)
    return f"OPAQUE({value})" if rng.random() < 0.7 else f"({value})"


def program(rng: random.Random, shapes: Sequence[Shape], count: int, prelude: str = "") -> str:
    parts = [shape(rng, f"s{index}_") for index, shape in enumerate(rng.sample(shapes, count))]
    definitions = "\n".join(definition for definition, _ in parts)
    statements = "\n".join(f"  {{ {statement} }}" for _, statement in parts)
    return f"{PRELUDE}{prelude}{definitions}\nint main(void) {{\n{statements}\n  return 0;\n}}\n"
