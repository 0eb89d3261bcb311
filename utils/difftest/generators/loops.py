"""Loops with every kind of bound, exit and memory traffic, for the passes that reshape them."""

import random

from ._writing import expression, linkage, maybe, number, program

SIZE = 200


def header(rng: random.Random, counter: str) -> str:
    """A counter that stays in [0, SIZE - 8), with a count that may be zero or negative."""
    kind = rng.choice(["int", "int", "int", "long", "short"])
    bound = rng.choice(["n", "n", "m", str(rng.choice([1, 2, 3, 5, 17, 100]))])
    step = rng.choice(["1", "1", "1", "2", "3", "d"])
    if rng.random() < 0.7:
        test = f"{counter} {rng.choice(['<', '<='])} {bound}"
        return f"for ({kind} {counter} = {rng.randint(0, 2)}; {test}; {counter} += {step})"
    test = f"{counter} {rng.choice(['>', '>='])} {rng.randint(0, 2)}"
    return f"for ({kind} {counter} = {bound}; {test}; {counter} -= {step})"


def statement(rng: random.Random, p: str, counters: list[str], depth: int) -> str:
    i = counters[-1]
    cell = rng.choice(["a[3]", "b[0]", f"{p}g", f"{p}x[5]"])
    element = f"{rng.choice(['a', 'b', p + 'x', p + 'y'])}[{i} + {rng.randint(0, 2)}]"
    value = expression(rng, [*counters, "s", "t", "k", cell, element], rng.randint(0, 2))
    test = rng.choice(
        [
            "k & 1",
            "k > 2",
            "m < n",
            f"{i} == 0",
            f"{i} < 2",
            f"{element} & 1",
            "first",
            "s % 5 == 0",
        ]
    )
    simple = [
        f"s += {value};",
        f"s += {element};",
        f"t = {value};",
        f"t {rng.choice(['*= 2', '/= 4', '>>= 1', '+= k', '+= ' + i])};",
        f"{cell} {rng.choice(['=', '+='])} {value};",
        f"{element} = {rng.choice([value, '0', '~0u', f'{p}y[{i}]', f'b[{i}]'])};",
        f"a[{i} + 1] = a[{i}] + {value} + k;",
        f"if ({test}) {rng.choice(['break', 'continue', 'return s ^ t'])};",
        f"if (k) s += {value} / k;",
        f"while (j < m) {p}y[j] += s, j++;",
        f"s += {p}peek(k);",
        "first = 0;",
    ]
    if depth == 0 or rng.random() < 0.55:
        return rng.choice(simple)
    one, other = (statement(rng, p, counters, depth - 1) for _ in range(2))
    return rng.choice(
        [
            f"if ({test}) {{ {one} }} {maybe(rng, f'else {{ {other} }}')}",
            f"switch (k) {{ case 1: {one} break; case 2: case 5: {other} default: t++; }}",
            loop(rng, p, counters if rng.random() < 0.5 else [], depth - 1),
        ]
    )


def loop(rng: random.Random, p: str, outer: list[str], depth: int) -> str:
    counters = [*outer, f"i{depth}"]
    body = " ".join(statement(rng, p, counters, depth) for _ in range(rng.randint(1, 3)))
    return f"{header(rng, counters[-1])} {{ {body} }}"


def any_loop(rng: random.Random, p: str) -> tuple[str, str]:
    def call() -> str:
        a, b = (f"{p}{rng.choice('xy')} + {rng.randint(0, 3)}" for _ in range(2))
        sizes = f"{number(rng, -2, rng.choice([4, 150]))}, {number(rng, -2, 20)}"
        return f"show({p}f({a}, {b}, {sizes}, {number(rng, 1, 4)}, {number(rng, 0, 5)}));"

    return (
        f"""{maybe(rng, "static")} unsigned {p}x[{SIZE}], {p}y[{SIZE}], {p}g;
__attribute__((noinline)) static unsigned {p}peek(unsigned k) {{ return {p}y[k & 7] + k; }}
{linkage(rng)} unsigned {p}f(unsigned *a, unsigned *b, int n, int m, int d, unsigned k) {{
  unsigned s = k, t = 1000003 * n;
  int j = 0, first = 1;
  {loop(rng, p, [], 2)}
  return s + 3 * t + j;
}}""",
        f"""for (int i = 0; i < {SIZE}; i++) {p}x[i] = i * i + OPAQUE(1), {p}y[i] = 7 * i >> 2;
    {call()} {call()} {call()}
    unsigned h = {p}g;
    for (int i = 0; i < {SIZE}; i++) h = h * 31 + {p}x[i] + 5 * {p}y[i];
    show(h);""",
    )


def search(rng: random.Random, p: str) -> tuple[str, str]:
    kind = rng.choice(["int", "char", "short", "long", "float", "double"])
    a, b = rng.choice([(f"{p}x", f"{p}y"), ("a", "b")])
    test = rng.choice(
        [
            f"{a}[i] == key",
            f"{a}[i] > key",
            f"{a}[i] != {b}[i]",
            f"{a}[i] * 2 + i < key",
            f"{a}[i] == key || {b}[i] > 50",
        ]
    )
    scan = rng.choice(
        [
            f"for (i = low; i < high; i++, c += 3) if ({test}) break;",
            f"for (i = high - 1; i >= low; i--) {{ if ({test}) return -i; c--; }}",
            f"i = low; while (i < high - 1) {{ i++; if ({test}) break; c++; }}",
            f"for (i = low; {a}[i] != 99; i++) c++;",
            f"{kind} *q = {a} + low; while (q < {a} + high && *q != key) q++; i = q - {a};",
        ]
    )
    witness = maybe(rng, "if (low < high && a[high - 1] == 77 + b[high - 1]) return 0;", 0.7)
    return (
        f"""static {kind} {p}x[{SIZE}], {p}y[{SIZE}];
{linkage(rng)} long {p}f({kind} *a, {kind} *b, int low, int high, {kind} key) {{
  int i, c = 0;
  {witness}
  {scan}
  return i * 1000L + c;
}}""",
        f"""{p}x[{SIZE - 1}] = 99;
    unsigned h = 0;
    for (int at = 0; at < {SIZE - 1}; at += OPAQUE(1)) {{
      {p}x[at] = {rng.choice([9, -9])};
      h = h * 31 + {p}f({p}x, {p}y, {number(rng, 0, 9)}, {SIZE} - at % 40, {rng.choice([9, 1])});
      {p}x[at] = 0;
    }}
    show(h);""",
    )


def phases(rng: random.Random, p: str) -> tuple[str, str]:
    """A loop of known length whose body depends on how far it has come."""
    low, high, step = rng.choice([0, 0, 5, -30]), rng.randint(40, 300), rng.randint(1, 3)
    up = f"int i = {low}; i < {high}; i += {step}"
    down = f"int i = {high}; i > {low}; i -= {step}"
    arms = " else ".join(
        f"if (i {rng.choice(['<', '>', '<='])} {rng.randint(0, high)}{maybe(rng, 'u', 0.2)})"
        f" h = h * 3 + {expression(rng, ['h', 'i'], 1)};"
        for _ in range(rng.randint(1, 3))
    )
    return "", f"unsigned h = OPAQUE(1); for ({rng.choice([up, down])}) {{ {arms} h++; }} show(h);"


def generate(rng: random.Random) -> str:
    return program(rng, [any_loop, any_loop, any_loop, search, phases], 3)
