"""Globals, arguments and calls, for the passes between functions, with their near misses."""

import random

from ._writing import expression, linkage, maybe, number, program


def globals_in_roles(rng: random.Random, p: str) -> tuple[str, str]:
    """Variables that are constant, write-only or main's own, unless one more use is added."""
    names = ["x", f"{p}fixed", f"{p}table[x % 4]", f"{p}same"]
    spoiler = rng.choice(
        ["", "", f"{p}fixed += x;", f"{p}table[x % 4] = x;", f"x += {p}log[1];", f"{p}own++;"]
        + [f"{p}poke(&{p}fixed);", f"{p}poke(x & 1 ? &{p}same : {p}log);"]
    )
    return (
        f"""static unsigned {p}fixed = {rng.randint(0, 9)}, {p}same = 5, {p}own = 3, {p}log[4];
static unsigned {p}table[4]{maybe(rng, " = {4, 3, 2, 1}")};
{linkage(rng)} void {p}poke(unsigned *q) {{ {maybe(rng, "*q += 2;", 0.7)} }}
{linkage(rng)} unsigned {p}f(unsigned x) {{
  {p}same = {rng.choice([5, 5, 6])}; {p}log[x % 4] = x; {spoiler}
  return {expression(rng, names)} + {p}fixed;
}}""",
        f"for (int i = 0; i < {number(rng, 0, 6)}; i++) show({p}own += {p}f(i));",
    )


def unread_values(rng: random.Random, p: str) -> tuple[str, str]:
    """Arguments and results that are constant, unread, or only passed round a recursion."""
    read = rng.sample(["a", "b", "c"], rng.randint(1, 2))
    passed = rng.choice(["a, b, c", "a, b, c", "b, a, c", "a, b + 1, c"])
    calls = [
        f"{p}f({number(rng, 0, 4)}, 7, {number(rng, 1, 2)}, {rng.choice('334')})" for _ in "12"
    ]
    return (
        f"""static unsigned {p}sum;
{linkage(rng)} unsigned {p}f(int n, unsigned a, unsigned b, unsigned c) {{
  if (n <= 0) return {rng.choice(["9", expression(rng, read)])};
  unsigned r = {p}f(n - 1, {passed});
  {p}sum = {p}sum * 3 + {expression(rng, read)}{maybe(rng, " + r", 0.3)};
  return r;
}}""",
        "".join(f"{maybe(rng, 'show', 0.4)}({call});" for call in calls) + f"show({p}sum);",
    )


def array_arguments(rng: random.Random, p: str) -> tuple[str, str]:
    """A kernel on global, local and heap arrays, which may overlap or have escaped."""
    arrays = [f"{p}g", f"{p}h", "local", "other", "heap", "local + 1", f"{p}g + 2"]
    calls = [
        f"{p}kernel({rng.choice(arrays)}, {rng.choice(arrays)}, {number(rng, 0, 12)}, "
        f"{rng.choice([1, 3, 8])}, {rng.choice([f'{p}twice', f'{p}flip'])});"
        for _ in range(rng.randint(1, 3))
    ]
    return (
        f"""void *malloc(__SIZE_TYPE__);
static unsigned {p}g[16], {p}h[16], *{p}alias = {p}h;
static unsigned {p}twice(unsigned x) {{ return 2 * x; }}
static unsigned {p}flip(unsigned x) {{ return ~x; }}
{linkage(rng)} void {p}kernel(unsigned *out, unsigned *in, int n, unsigned d,
                              unsigned (*map)(unsigned)) {{
  for (int i = 0; i < n; i++) out[i] = map(in[i]) / d + in[0] + {p}alias[1] + {p}g[2];
  {maybe(rng, f"if (n > 2) {p}kernel({rng.choice(['out, in', 'in, out'])}, n / 2, d, map);")}
}}""",
        f"""unsigned local[16], other[16], *heap = malloc(sizeof local);
  for (int i = 0; i < 16; i++) local[i] = {p}g[i] = i * i, other[i] = heap[i] = {p}h[i] = 99 - i;
  {maybe(rng, f"{p}alias = {rng.choice(arrays)};", 0.4)} {" ".join(calls)}
  for (int i = 0; i < 8; i++)
    show(local[i] + 3 * other[i] + 5 * heap[i] + 7 * {p}g[i] + {p}h[i]);""",
    )


def generate(rng: random.Random) -> str:
    shapes = [globals_in_roles, unread_values, array_arguments]
    return program(rng, shapes, count=2)
