"""Remainders, divisions and loops over bits, at the edges of their types, which wrap."""

import random

from ._writing import linkage, maybe, number, program

FLAGS = ["-fwrapv"]

TYPES = ["int", "int", "unsigned", "long long", "unsigned long long"]
PRELUDE = """\
static volatile long long edges[] = {
    0, 1, 2, 3, 6, 7, 64, 1000, 65537, 998244353, 1 << 30, (1 << 30) + 1, 1500000001, 2147483646,
    2147483647, -1, -2, -7, -64, -1000000, -2147483647, -2147483647 - 1, 1LL << 32,
    0x123456789abcdef, 0x7fffffffffffffff, -0x7fffffffffffffff - 1};
#define EACH(i) for (int i = 0; i < 26; i++)
"""


def over_edges(call: str) -> str:
    """Hashes a call over all pairs of edge values, `x` and `y`."""
    return f"""unsigned long long h = 0;
    EACH(i) EACH(j) {{ long long x = edges[i], y = edges[j]; h = h * 1000003 + {call}; }}
    show(h);"""


def modular_sum(rng: random.Random, p: str) -> tuple[str, str]:
    kind = rng.choice(TYPES)
    m = rng.choice(["m", "m", "7", "65535", "1000000007", "1500000001", "2147483647"])
    term = rng.choice(
        [
            "x",
            "15",
            "i",
            "(x ^ i)",
            "(x & 1023)",
            "i * x",
            "(long long)x * i",
            f"(long long)x * i % {m}",
            f"(x - i) % {m}",
            "x - i + 3",
            "s",
            "-i",
        ]
    )
    update = rng.choice(
        [
            f"s = (s + {term}) % {m};",
            f"s = (s + {term}) % {m};",
            f"s += {term}; s %= {m};",
            f"if (i & 2) s = (s + {term}) % {m};",
            f"if (i % 3) s += {term}; s %= {m};",
            f"s = (s * 5 + {term}) % {m}; if (s < 0) s += {m};",
            f"s = ((s * 77 - {term}) % {m} + {m}) % {m};",
        ]
    )
    return (
        f"""static unsigned {p}log;
{linkage(rng)} {kind} {p}f({kind} s, {kind} x, int m, int n) {{
  if (m == 0 || m == -1) return 0;
  for (int i = 0; i < n; i++) {{ {update} {maybe(rng, f"{p}log += s;", 0.15)} }}
  return s;
}}""",
        over_edges(f"{p}f({rng.choice(['0', '1', 'y', 'y - 1', '-3'])}, x, y, 3 * j - i + 9)")
        + f" show({p}log);",
    )


def division(rng: random.Random, p: str) -> tuple[str, str]:
    kind = rng.choice(TYPES)
    divisor = rng.choice(["d", "d", "d", "(1 << (i & 15))"])
    return (
        f"""{linkage(rng)} {kind} {p}f({kind} x, {kind} d, int n) {{
  {kind} h = 0;
  for (int i = 0; i < n; i++) {{
    {kind} v = x + i - 9;
    if (d != 0 && (d != -1 || v + v != 0)) h = h * 3 + v {rng.choice("/%")} {divisor};
  }}
  return h;
}}""",
        over_edges(f"{p}f(x, y, {number(rng, 0, 30)})"),
    )


def wrapping_counter(rng: random.Random, p: str) -> tuple[str, str]:
    test, sign = rng.choice([("<", "+"), ("<=", "+"), (">", "-"), (">=", "-"), ("<", "-")])
    step = f"i {sign}= {rng.choice(['1', '2', '7', 'd'])}"
    body = f"h = h * 3 + i; if (++c > 20) break; {step};"
    loop = rng.choice([f"while (i {test} n) {{ {body} }}", f"do {{ {body} }} while (i {test} n);"])
    return (
        f"""{linkage(rng)} long {p}f(int i, int n, int d) {{
  long h = 0, c = 0;
  {loop}
  return h + i;
}}""",
        over_edges(f"{p}f(x, y, edges[(i + j) % 26])"),
    )


def bit_loop(rng: random.Random, p: str) -> tuple[str, str]:
    kind, count = rng.choice(TYPES), rng.choice([8, 16, 30, 31, 32])
    test = rng.choice(
        [
            "a % 2 != b % 2",
            "a % 2 && b % 2",
            "a % 2 == 1 || b % 2 == 1",
            "(a + b) % 2",
            "a % 2 > b % 2",
            "a & 1",
            "a % 4 == 1",
        ]
    )
    step = f"if ({test}) r += {rng.choice(['w', 'w', '1'])}; w *= 2; a /= 2; b /= 2;"
    loop = rng.choice(
        [
            f"for (int i = 0; i < {count}; i++) {{ {step} }}",
            f"while ({rng.choice(['a', 'a || b', 'a > 0 && b > 0', 'a > 0'])}) {{ {step} }}",
            f"for (; w < 1 << {min(count, 30)}; w *= 2) r = r * 2 + (a / w % 2 != b / w % 2);",
            "for (int i = 0; i < 32; i++, a += a, b += b) r = r + r + (a < 0 && b < 0);",
            f"while (a > {rng.randint(0, 1)}) a /= 2, r++;",
            "if (a) while (a % 2 == 0) a /= 2, r++;",
            "while (a) a &= a - 1, r++;",
            f"r = a; for (int i = 0; i < (b & 127); i++) r {rng.choice(['*=', '/=', '>>='])} 2;",
        ]
    )
    return (
        f"""{linkage(rng)} {kind} {p}f({kind} a, {kind} b, {kind} c) {{
  {kind} r = {rng.choice("000c")}, w = 1;
  {loop}
  return r;
}}""",
        over_edges(f"{p}f(x, y, i)"),
    )


def trajectory(rng: random.Random, p: str) -> tuple[str, str]:
    """An inner loop whose length depends on its start, for many starts."""
    kind = rng.choice(TYPES)
    loop = rng.choice(
        [
            f"""while (n {rng.choice(["> 1", "> 2", "> 9"])}) {{
      if (n % 2 == 0) n /= 2; else if (n > limit) break; else n = 3 * n + 1;
      c += {rng.choice(["1", "limit", "n"])};
    }}""",
            "while (n > 1) { if (n & 1) n--, c += 2; else n >>= 1, c++; }",
            "while (n) c += n % 10, n /= 10;",
            "float z = 0; int t = 0; while (t < 40 && z * z < 4) z = z * z + n * .01f, t++;"
            " c += t;",
        ]
    )
    skip = maybe(rng, f"if ({rng.choice(['i % 3 == 0', 'i == 7', 'h & 1'])}) continue;", 0.4)
    return (
        f"""{linkage(rng)} unsigned {p}f(int from, int to, int limit) {{
  unsigned h = 0, c = 0;
  for (int i = from; i < to; i += {rng.randint(1, 2)}) {{
    {skip}
    {kind} n = {rng.choice(["i", "i * 5 + 1", "i < 9 ? 12 : i"])};
    {maybe(rng, "c = 0;")}
    {loop}
    h = h * 31 + {rng.choice(["c", "n"])};
  }}
  return h + c;
}}""",
        f"show({p}f({number(rng, -9, 9)}, {number(rng, -9, 400)}, {number(rng, 1, 9000)}));",
    )


def generate(rng: random.Random) -> str:
    shapes = [modular_sum, modular_sum, division, wrapping_counter, bit_loop, bit_loop, trajectory]
    return program(rng, shapes, 3, PRELUDE)
