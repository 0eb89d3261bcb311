"""Loops that pick, sort, shift and divide: those that LLVM's vectoriser leaves alone."""

import random

from ._writing import linkage, maybe, number, program

SIZE = 160
KINDS = ["int", "int", "unsigned", "short", "signed char", "long", "float", "double"]


def arrays(rng: random.Random, p: str, kind: str) -> tuple[str, str, str]:
    """Two arrays; code that fills them, at times with ties, order or NaN; and code to show them."""
    value = rng.choice(["h >> 8 & 63", "h >> 8 & 3", "i / 2", f"{SIZE} - i >> 1", "(h >> 9) % 99"])
    nan = f"{p}x[{rng.randint(0, 70)}] = __builtin_nan(\"\");" if kind in KINDS[-2:] else ""
    return (
        f"static {kind} {p}x[{SIZE}], {p}y[{SIZE}];",
        f"""unsigned h = OPAQUE({rng.randint(1, 999)});
    for (int i = 0; i < {SIZE}; i++)
      h = h * 1664525 + 12345, {p}x[i] = ({value}), {p}y[i] = h >> 20 & 7;
    {maybe(rng, nan, 0.4)}""",
        f"""for (int i = 0; i < {SIZE}; i++)
      h = h * 31 + ({p}x[i] == {p}x[i] ? (int){p}x[i] : 7) + 3 * ({p}y[i] > 3);
    show(h);""",
    )


def over_arrays(rng: random.Random, p: str, kind: str, body: str) -> tuple[str, str]:
    """Runs `body` on `a` and `b`, which may overlap, and on short, long and empty ranges."""
    definition, fill, show = arrays(rng, p, kind)

    def call() -> str:
        b = f"{p}{rng.choice('xyy')} + {rng.choice([0, 0, 1, 2, 9, 35])}"
        a = f"{p}x + {rng.choice([0, 0, 1, 3, 34])}"
        return f"show({p}f({a}, {b}, {number(rng, -1, rng.choice([20, 120, 120]))}));"

    return (
        f"""{definition}
{linkage(rng)} long {p}f({kind} *a, {kind} *b, int n) {{
  int i = 0, j = 0, at = 0;
  {kind} best = a[0], other = b[1], t;
  {body}
  return at * 1000L + i + 7 * j + (best == best ? (int)best : 5) + 3 * (other > 2);
}}""",
        f"{fill} {call()} {call()} {call()} {show}",
    )


def pick(rng: random.Random, p: str) -> tuple[str, str]:
    order = rng.choice(["<", ">", "<=", ">="])
    step = rng.choice(
        [
            f"if (a[i] {order} best) best = a[i], at = i;",
            f"if (a[i] {order} a[at]) at = i;",
            f"if (!b[i] && a[i] {order} best) best = a[i], at = i;",
            f"if (a[i] {order} best && b[i] > 2) best = a[i], at += i;",
            f"best = a[i] {order} best ? a[i] : best;",
            "if (a[i] < best) best = a[i], at = i; if (b[i] > other) other = b[i], j = i;",
            "if (a[i] > 50) b[at++] = a[i];",
            "if (a[i] > best) best = a[i], b[i + 1] = 60, at++;",
            "if (a[i] == 3) at = at * 3 & 255 | 1; else if (b[i] == 7) j = i;",
            "if (i < at + 40 && a[i] > best) best = a[i], at = i;",
        ]
    )
    loop = rng.choice(["for (i = 0; i < n; i++)", "for (i = n; i > 0; i--)"])
    return over_arrays(rng, p, rng.choice(KINDS), f"{loop} {{ {step} }}")


def shift(rng: random.Random, p: str) -> tuple[str, str]:
    body = rng.choice(
        [
            "for (i = 1; i < n; i++) { t = a[i];"
            " for (j = i - 1; j >= 0 && a[j] > t; j--) a[j + 1] = a[j]; a[j + 1] = t; }",
            "for (j = n; j > 0 && a[j] != 62; j--) b[j] = a[j];",
            "for (j = n; j > 1 && a[j] != 61; j--) a[j - 1] = a[j];",
            "if (n > 0) for (other = a[n], j = 0; j < n && a[j] != 60; j++) b[j] = a[j] / 2;",
            "if (n > 0) for (other = a[n], j = 1; j < n && a[j] < 63; j++) a[j - 1] = a[j];",
        ]
    )
    return over_arrays(rng, p, rng.choice(KINDS), body)


def order(rng: random.Random, p: str) -> tuple[str, str]:
    less = rng.choice(["<", "<=", ">"])
    body = rng.choice(
        [
            "for (i = 0; i < 3; i++) for (j = 0; j < n; j++)"
            f" if (a[j + 1] {less} a[j]) t = a[j], a[j] = a[j + 1], a[j + 1] = t;",
            "for (j = n / 2; i < n / 2 && j < n; at++)"
            f" if (a[i] {less} a[j]) b[at] = a[i++]; else b[at] = a[j++];",
            "for (j = 1; j < n; j++)"
            f" if (a[j] {less} best) t = a[++i], a[i] = a[j], a[j] = t;",
            "for (j = 1; j < n; j++)"
            f" if (a[j] {less} a[0]) b[i++] = a[j]; else a[++at] = b[j];",
        ]
    )
    return over_arrays(rng, p, rng.choice(KINDS), body)


def divide(rng: random.Random, p: str) -> tuple[str, str]:
    kind = rng.choice(["int", "unsigned"])
    base = rng.choice(["0", "-70", "2147483000", "1000003", "-2147483600"])
    inner = rng.choice(
        [
            f"{kind} d = 2; while (d < 300 && x % d) d++; c = d;",
            f"{kind} d = 90; while (d > 1 && x / d % 64 != 5) d--; c = d;",
            f"{kind} y = 360360 + m; while (y) {{ {kind} r = x % y; x = y, y = r; }} c = x;",
            "while (x) c += x % m, x /= m;",
        ]
    )
    return (
        "",
        f"""{kind} m = {number(rng, 2, 9)};
    unsigned h = 0;
    for (int i = 0, n = {number(rng, 0, 150)}; i < n; i++) {{
      {kind} x = {base} + i;
      unsigned c = 0;
      {inner}
      h = h * 31 + c;
    }}
    show(h);""",
    )


def strike(rng: random.Random, p: str) -> tuple[str, str]:
    body = "for (i = 2; i < n; i++) for (j = i + i; j < n; j += i) a[j] = other;"
    return over_arrays(rng, p, rng.choice(KINDS), body)


def generate(rng: random.Random) -> str:
    return program(rng, [pick, pick, pick, shift, shift, order, order, divide, strike], 4)
