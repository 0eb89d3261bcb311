"""Recursions that can be cut short, with their near misses."""

import random

from ._writing import expression, linkage, maybe, number, program


def branching(rng: random.Random, p: str) -> tuple[str, str]:
    """Overlapping calls; the data that they read changes between the outermost ones."""
    names = ["n", "x", "k", f"{p}data[n & 7]"]
    steps = ["x", "x + 1", "x / 2", "x % 3", "x * 3 + n", f"x + {p}data[n & 7]"]
    first, second = (f"{p}f(n - {d}, {rng.choice(steps)}, k)" for d in (1, rng.randint(1, 2)))
    body = rng.choice(
        [
            f"unsigned a = {first}, b = {second}; return {expression(rng, ['a', 'n'], 1)} + b;",
            f"return {p}f(n - 2, {first} % 4, k);",
            f"unsigned r = 1; for (int i = 1; i < 3; i++) r += 3 * {p}f(n - i, x, k); return r;",
        ]
    )
    call = f"show({p}f({number(rng, 4, 14)}, {number(rng, 0, 9)}, {number(rng, 0, 9)}));"
    return (
        f"""static unsigned {p}data[8] = {{1, 0, 2}}, {p}count;
{linkage(rng)} unsigned {p}f(int n, unsigned x, unsigned k) {{
  {maybe(rng, f"{p}count++;", 0.25)}
  if (n <= 0) return {expression(rng, names)};
  {body}
}}""",
        f"{call} {p}data[0] = 7; {p}data[7] = 1; {call} show({p}count);",
    )


def real_keys(rng: random.Random, p: str) -> tuple[str, str]:
    """Keys that compare equal but differ, such as the two zeros, and NaN."""
    real = rng.choice(["float", "double"])
    start = rng.choice(["0.0", "1.5", '__builtin_nan("")', "1e30"])
    return (
        f"""{linkage(rng)} {real} {p}f({real} x, int n) {{
  if (n <= 0) return x == 0 ? (1 / x > 0 ? 1 : 3) : x;
  return {p}f(-x, n - 1) * 0.5f + {p}f({rng.choice(["x", "x - 1"])}, n - {rng.randint(1, 2)});
}}""",
        f"show_real({p}f(OPAQUE({start}), {number(rng, 6, 13)}));",
    )


def suffixes(rng: random.Random, p: str) -> tuple[str, str]:
    """Pointers as keys."""
    words = ["".join(rng.choices("abc", k=rng.randint(0, 7))) for _ in range(2)]
    return (
        f"""{linkage(rng)} int {p}f(const char *s, const char *t) {{
  if (!*s || !*t) return 0;
  if (*s == *t) return 1 + {p}f(s + 1, t + 1);
  int a = {p}f(s + 1, t), b = {p}f({rng.choice(["s, t + 1", "t + 1, s"])});
  return a > b ? a : b;
}}""",
        f'show({p}f("{words[0]}" + zero, "{words[1]}"));',
    )


def linear(rng: random.Random, p: str) -> tuple[str, str]:
    """One call with work before and after it, to depths past any small stack."""
    after = ["r", "n", "x", "y"]
    return (
        f"""static unsigned {p}trace;
{linkage(rng)} unsigned {p}f(int n, unsigned x, unsigned k) {{
  unsigned y = {expression(rng, ["n", "x", "k"])}, r = 5;
  {maybe(rng, f"{p}trace = {p}trace * 3 + y;")} {maybe(rng, "if (y % 97 == 1) return k;")}
  if (n > 0) r = {p}f({rng.choice(["n - 1", "n / 2"])}, {rng.choice(["x, k", "y, k", "k, x"])});
  {maybe(rng, f"for (unsigned i = 0; i < (y & 3); i++) {p}trace += r * i;")}
  if (n & 1) return r * 7 + {expression(rng, after)};
  return r / 3 + {expression(rng, after)};
}}""",
        f"show({p}f({number(rng, 0, 100)}, {number(rng, 0, 99)}, 3)); show({p}trace);",
    )


def doubling(rng: random.Random, p: str) -> tuple[str, str]:
    """Modular multiplication, sometimes slightly wrong, on inputs in and out of range."""
    kind = rng.choice(["int", "unsigned", "long long"])
    modulus = rng.choice([1, 7, 1000003, 998244353, 1000000007] + [2**32 - 5] * (kind != "int"))
    m = rng.choice(["m", f"({kind}){modulus}"])
    flaw = rng.choice([None, None, None, "odd", "half", "test"])
    odds = ["b % 2 == 0", "b % 4 == 1"] if flaw == "odd" else ["b % 2 == 1", "b & 1", "b % 2"]
    odd, half = rng.choice(odds), "b / 3" if flaw == "half" else "b / 2"
    test = ">" if flaw == "test" else ">="

    def add(x: str, y: str) -> str:
        total = f"{x} + {y}"
        return rng.choice([f"({total}) % {m}", f"({total} {test} {m} ? {total} - {m} : {total})"])

    base = "if (b == 0) return 0;" + maybe(rng, f" if (b == 1) return a % {m};")
    body = rng.choice(
        [
            f"{base} {kind} r = {p}f(a, {half}, m); r = {add('r', 'r')};"
            f" return {odd} ? {add('r', 'a')} : r;",
            f"{base} {kind} r = {p}f({add('a', 'a')}, {half}, m); if ({odd}) r = {add('r', 'a')};"
            " return r;",
            f"{kind} r = 0; for (; b {rng.choice(['> 0', '!= 0'])}; b = {half})"
            f" {{ if ({odd}) r = {add('r', 'a')}; a = {add('a', 'a')}; }} return r;",
        ]
    )
    # Conditional subtraction does not bound an int that starts out of range.
    wild = [] if kind == "int" and "?" in body else [modulus, -3]
    factors = [0, modulus - 1, rng.randrange(modulus), *wild]
    counts = [0, 1, 2, -5, 2**31 - 1, rng.getrandbits(30), rng.getrandbits(9)]
    calls = [
        f"show({p}f(OPAQUE({rng.choice(factors)}), OPAQUE({count}), OPAQUE({modulus})));"
        for count in counts
    ]
    return f"{linkage(rng)} {kind} {p}f({kind} a, {kind} b, {kind} m) {{ {body} }}", " ".join(calls)


def generate(rng: random.Random) -> str:
    return program(rng, [branching, real_keys, suffixes, linear, doubling], count=3)
