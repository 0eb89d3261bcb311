"""Loops and calls that repeat their work, and ones that only seem to."""

import random

from ._writing import expression, linkage, maybe, number, program


def repeated_calls(rng: random.Random, p: str) -> tuple[str, str]:
    """A costly call in a loop, whose arguments and memory change now and then, or never."""
    term = expression(rng, ["i", "r", "x", *maybe(rng, f"{p}data[i%8]").split()])
    change = rng.choice(["", f"{p}data[i % 8] = i;", f"if (i % 3 == 0) {p}bump();", f"{p}d++;"])
    actual = rng.choice([f"{p}d", f"{p}d + 1", "fixed", "17"])
    return (
        f"""unsigned {p}data[8] = {{3, 1, 4}}, {p}d = 5;
__attribute__((noinline)) void {p}bump(void) {{ {p}d += 2; {maybe(rng, f"{p}data[1]++;")} }}
{linkage(rng)} unsigned {p}f(unsigned x) {{
  unsigned r = 1;
  for (unsigned i = 0; i < x % 23; i++) r += {term};
  return r;
}}""",
        f"""unsigned fixed = {number(rng, 0, 40)}, sum = 0;
  for (int k = 0; k < {number(rng, 0, 3)}; k++, fixed += {rng.randint(0, 1)})
    for (int i = 0; i < {number(rng, 0, 9)}; i++) {{
      {maybe(rng, "if (i & 1)")} sum = sum * 5 + {p}f({actual});
      {change}
    }}
  show(sum + {p}f(12));""",
    )


def settling(rng: random.Random, p: str) -> tuple[str, str]:
    """Floating-point iterations that settle, alternate, or only seem to have stopped."""
    updates = ["x = (x + c / x) / 2;", "x += c;", "x = -x;", "x *= 0.5f; y += x;"]
    updates += ["x = i == 700 ? 2 : x;", "if (i > 900) y += 1;", "x = y; y = c;", "x += c; k ^= 5;"]
    start = rng.choice(["0", "1", "16777000", '__builtin_nan("")'])
    loop = rng.choice(["i = 0; i < n; i++", "i = n; i > 0; i -= 3", "i = 5; i <= n; i += 2"])
    return (
        f"""{linkage(rng)} float {p}f(float x, float c, int n) {{
  float y = 1;
  int i, k = 0;
  for ({loop}) {{ {" ".join(rng.sample(updates, rng.randint(1, 2)))} }}
  show(i + k);
  return x + y;
}}""",
        f"show_real({p}f(OPAQUE({start}), {number(rng, 0, 3)}, {number(rng, -200, 3000)}));",
    )


def automaton(rng: random.Random, p: str) -> tuple[str, str]:
    """A small grid that is stepped until long after it has begun to cycle."""
    rule = f"{expression(rng, ['in[i]', 'in[i + 1]', 'in[i - 1]'])} % {rng.randint(2, 4)}"
    inner = f"for (int i = 1; i < n; i++) out[i] = {rule};"
    a, b = f"{p}a", rng.choice([f"{p}b", "local"])
    sweep = rng.choice(
        [
            f"{inner} unsigned *old = in; in = out; out = old;",
            f"in = t & 1 ? {a} : {b}; out = t & 1 ? {b} : {a}; {inner}",
            f"{inner} for (int i = 1; i < n; i++) in[i] = out[i];",
        ]
    )
    extra = ["", "", "phase = (phase + 1) % 7;", f"{a}[0] = ({a}[0] + 1) % 5;", "phase += out[2];"]
    extra += ["if (t == 500) in[2]++;", f"{a}[0] = t >> 8;", "in[0] = t & 7;", "in[0] = !(t & 64);"]
    loop = rng.choice(
        ["t = 0; t < steps; t++", "t = steps; t > 0; t--", "t = 1; t < steps; t += 3"]
    )
    return (
        f"static unsigned {p}a[11] = {{0, 1, 0, 2, 1}}, {p}b[11];",
        f"""unsigned local[11] = {{1}}, *in = {a}, *out = {b}, phase = 0;
  int t, n = OPAQUE({rng.randint(0, 9)}), steps = {number(rng, 0, 3000)};
  for ({loop}) {{ {sweep} {rng.choice(extra)} }}
  show(t + phase);
  for (int i = 0; i < 11; i++) show({a}[i] * 10 + {b}[i]);""",
    )


def linked_list(rng: random.Random, p: str) -> tuple[str, str]:
    return (
        f"""static int {p}next[20000];
{linkage(rng)} int {p}find(const int *next, int link, int wanted) {{
  while (link && link != wanted) link = next[link];
  return link;
}}""",
        f"""for (int i = 40; i < 300; i++) {p}next[i] = i - 1 - i * i % OPAQUE(37);
  show({p}find({p}next, {number(rng, 0, 299)}, {number(rng, 0, 299)}));""",
    )


def generate(rng: random.Random) -> str:
    return program(rng, [repeated_calls, settling, automaton, automaton, linked_list], count=2)
