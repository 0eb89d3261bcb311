"""Loop nests: the kernels that the nest optimiser is for, mutated into their near misses.

Each kernel runs several times: on arrays apart and overlapping, on rows shorter than the loops,
and with trip counts that are zero or negative.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass

from ._writing import PRELUDE, maybe

MARGIN = 4  # How far a subscript may be outside the loops' ranges.
ARRAYS = "abc"
# Sizes that are multiples and products, and no larger than they were.
DERIVED_SIZES = [
    "static volatile int part; part = m / 12; m = 12 * part; part = n / 16; n = 16 * part;\n",
    "static volatile int side; side = m / 7; m = side; side = 7; m *= side;\n",
]
# A store through a pointer might change these, so that the kernel loads them again and again.
GLOBAL_SIZES = """\
size_m = m, size_p = p, printf("\\n");
#define m size_m
#define p size_p
"""


@dataclass
class Writer:
    """Writes the parts of a kernel, and gets each wrong with the chance `mutation`."""

    rng: random.Random
    element: str
    counter: str
    mutation: float

    @property
    def is_real(self) -> bool:
        return self.element in ("float", "double")

    def mutates(self) -> bool:
        return self.rng.random() < self.mutation

    def at(self, array: str, row: str, column: str) -> str:
        if self.mutates():
            array = self.rng.choice(ARRAYS)
        if self.mutates():
            row, column = column, row
        row, column = (
            f"{s} {self.rng.choice(['+ 1', '- 1', '+ 2', '- 2'])}" if self.mutates() else s
            for s in (row, column)
        )
        return f"AT({array}, {row}, {column})"

    def loop(self, name: str, low: str, high: str, body: str, outer: str = "") -> str:
        """`low <= name < high`, in some spelling."""
        if outer and self.mutates():
            low, high = self.rng.choice([(outer, high), (f"{outer} + 1", high), (low, outer)])
        kind = self.counter
        if self.mutates():
            return self.rng.choice(
                [
                    f"for ({kind} {name} = {high} - 1; {name} >= {low}; {name}--) {{ {body} }}\n",
                    f"for ({kind} {name} = {low}; {name} < {high}; {name} += 2) {{ {body} }}\n",
                    f"{{ {kind} {name} = {low}; do {{ {body} }} while (++{name} < {high}); }}\n",
                ]
            )
        test = self.rng.choice([f"{name} < {high}", f"{name} < {high}", f"{name} <= {high} - 1"])
        return f"for ({kind} {name} = {low}; {test}; {name}++) {{ {body} }}\n"

    def update(self, target: str, left: str, right: str) -> str:
        widen = "" if self.is_real else "1u * "
        forms = [
            f"{target} += {widen}{left} * {right};",
            f"{target} -= {widen}{left} * {right};",
            f"{target} = {target} * 3 + {left} - {right};",
            f"if ({target} < (T)({left} + {right})) {target} = {left} + {right};",
            f"if ({target} >= (T)({left} + {right})) {target} = {left} + {right};",
            f"if ({left} != 0) {target} += {widen}{left} * {right};",
            f"if ({right} != 0) {target} += {left} / {right};",
        ]
        return self.rng.choice(forms[:2] * 2 + forms)

    def guarded(self, names: str, body: str, chance: float = 0.15) -> str:
        first, second = self.rng.choice(names), self.rng.choice([*names, "d", "2", "n - 1"])
        tests = [f"{first} {op} {second}" for op in ("<", ">=", "!=", "==")]
        tests += [f"{self.at('a', first, names[-1])} > 2", f"(unsigned)({first} - 3) < 20u"]
        return f"if ({self.rng.choice(tests)}) {{ {body} }}" if self.rng.random() < chance else body


def product(w: Writer) -> str:
    high = {"i": "n", "j": "m", "k": "p"}
    target, left, right = w.at("c", "i", "j"), w.at("a", "i", "k"), w.at("b", "k", "j")
    if w.rng.random() < 0.5:
        body = w.guarded("ijk", w.update(target, left, right))
        order = w.rng.sample("ijk", 3)
        for name, outer in zip(order, [*order[1:], ""], strict=True):
            body = w.loop(name, "0", high[name], body, outer)
        return body
    inner = w.loop("k", "0", "p", w.guarded("ijk", w.update("s", left, right)), w.rng.choice("ij"))
    start, end = w.rng.choice(["0", target]), w.rng.choice(["s", "s + s", f"s + {target}"])
    mirror = maybe(w.rng, f"{w.at('c', 'j', 'i')} = s;", 0.15)
    body = f"T s = {start}; {inner} {target} = {end}; {mirror}"
    return w.loop("i", "0", "n", w.loop("j", w.rng.choice(["0", "0", "i + 1"]), "m", body, "i"))


def columns(w: Writer) -> str:
    total = w.rng.choice(["s", "s", "total", w.at("c", "0", "j")])
    step = w.guarded("ij", w.update(total, w.at("a", "i", "j"), w.at("b", "0", "i")))
    step += maybe(w.rng, f"{w.at('b', 'i + 1', 'j')} = {w.at('b', 'i', 'j')} + s;", 0.3)
    end = w.rng.choice([f"{w.at('c', '1', 'j')} = s;", "total += s;", "total = s;", ""])
    return w.loop(
        "j", "0", "m", w.guarded("j", f"T s = 1; {w.loop('i', '0', 'n', step, 'j')} {end}")
    )


def rows(w: Writer) -> str:
    first = w.update("s", w.at("a", "i", "j"), w.at("b", "0", "j"))
    second = w.update(w.at("c", "0", "j"), w.at("a", "i", "j"), w.rng.choice(["s", "2"]))
    third = w.update("t", w.at("a", "i", "j"), w.at("a", "i", "j"))
    parts = w.rng.choice([[first], [first, second], [first + second], [first, third]])
    body = "".join(w.loop("j", "0", "m", part, "i") for part in parts)
    end = w.rng.choice([f"{w.at('c', '1', 'i')} = s + t;", "total = total * 2 + s - t;"])
    return w.loop("i", "0", "n", f"T s = 0, t = 1; {body} {end}")


def triangle(w: Writer) -> str:
    target = w.at("c", "i", "j")
    total = w.rng.choice(["s", target])
    step = w.update(total, w.at("c", "i", "k"), w.at(w.rng.choice("bc"), "k", "j"))
    before = maybe(w.rng, w.update(target, w.at("c", "i", "j - 1"), "1"), 0.4)
    low = w.rng.choice(["0", "i + 1"])
    body = f"{before} T s = {target}; {w.loop('k', low, 'j', step)} {target} = {total};"
    return w.loop("i", "0", "n", w.loop("j", low, "m", body))


def closure(w: Writer) -> str:
    step = w.update(w.at("c", "i", "j"), w.at("c", "i", "k"), w.at("c", "k", "j"))
    return w.loop(
        "k", "0", "p", w.loop("i", "0", "n", w.loop("j", "0", "m", w.guarded("ij", step)))
    )


def distance(w: Writer) -> str:
    step = w.update(w.at("c", "1", "j"), w.at("c", "1", "j - d + i"), w.at("a", "0", "i"))
    down = f"for ({w.counter} j = m - 1; j >= d; j--) {{ {step} }}\n"
    return w.loop("i", "0", "n", w.rng.choice([down, w.loop("j", "d", "m", step)]))


def sweeps(w: Writer) -> str:
    def statement() -> str:
        row, column = w.rng.choice([("i", "j"), ("i", "j"), ("j", "i")])
        operands = [
            w.at(w.rng.choice(ARRAYS), w.rng.choice([row, f"{row} - 1"]), f"{column} + {offset}")
            for offset in w.rng.choices([0, 0, -1, 1], k=2)
        ]
        target = w.at(w.rng.choice("bc"), row, column)
        plain = f"{target} = {operands[0]} + {operands[1]} + (T)(i - j);"
        return w.guarded("ij", w.rng.choice([plain, w.update(target, *operands)]), 0.3)

    loops = [
        w.loop("j", "0", "m", "".join(statement() for _ in range(w.rng.randint(1, 2))), "i")
        for _ in range(w.rng.randint(1, 2))
    ]
    return w.loop("i", "0", "n", "".join(loops))


def wavefront(w: Writer) -> str:
    offsets = w.rng.sample([(-1, -1), (-1, 0), (-1, 1), (-1, 2), (0, -1), (0, 1), (1, -1)], 3)
    around = " + ".join(w.at("c", f"i + {i}", f"j + {j}") for i, j in [(0, -1), *offsets])
    stencil = f"{w.at('c', 'i', 'j')} = ({around}) / 3;"
    diagonal = w.update(w.at("c", "0", "i + j"), w.at("a", "0", "i"), w.at("b", "0", "j"))
    body = w.guarded("ij", w.rng.choice([stencil, stencil, diagonal]))
    return w.loop("i", "0", "n", w.loop("j", "0", "m", body, "i"))


def alignment(w: Writer) -> str:
    """A dynamic programme: each cell comes from the one before by a sum or a minimum."""
    cell, left = w.at("c", "i", "j"), w.at("c", "i", "j - 1")
    up, diagonal = w.at("c", "i - 1", "j"), w.at("c", "i - 1", "j - 1")
    matches = f"{w.at('a', '0', 'i')} == {w.at('b', '0', 'j')}"
    step = w.rng.choice(["1", w.at("b", "i", "j"), f"(T)-{w.at('b', 'i', 'j')}"])
    pick = w.rng.choice(["LEAST", "MOST"])
    forms = [
        f"{cell} = {pick}({pick}({up}, {left}) + {step}, {diagonal} + ({matches}));",
        f"if ({matches}) {cell} = {diagonal} + 1; else {cell} = {pick}({up}, {left});",
        f"{cell} = {left} + {up} - {diagonal} + {step};",
        f"{cell} = s = {matches} ? 0 : s + {step};",
        f"T old = {w.at('c', '0', 'j')}; {w.at('c', '0', 'j')} = s = {pick}(s + 1, t); t = old;",
        f"s = {pick}(s + {step}, 3); total = MOST(total, s); {cell} = t; t = s;",
    ]
    row = w.loop("j", "0", "m", w.guarded("ij", w.rng.choice(forms)), "i")
    return w.loop("i", "0", "n", f"T s = 2, t = 5; {row} {w.at('b', 'i', '0')} = s + t;")


def cleared(w: Writer) -> str:
    """A product whose rows begin as what LLVM makes a memset or a memcpy."""
    first = w.rng.choice(["0", w.at("a", "i", "j")])
    step = w.update(w.at("c", "i", "j"), w.at("a", "i", "k"), w.at("b", "k", "j"))
    call = f"if (m > 0) __builtin_memset(&{w.at('c', 'i', '0')}, 0, m * sizeof(T));"
    start = w.rng.choice([call, w.loop("j", "0", "m", f"{w.at('c', 'i', 'j')} = {first};")])
    return w.loop("i", "0", "n", start + w.loop("k", "0", "p", w.loop("j", "0", "m", step)))


def window(w: Writer) -> str:
    step = w.update("s", w.at("a", "i + k", "j + l"), w.at("b", "k", "l"))
    inner = w.loop("k", "0", "d", w.loop("l", "0", "d", w.guarded("ijkl", step, 0.3), "k"))
    return w.loop(
        "i", "0", "n", w.loop("j", "0", "m", f"T s = 0; {inner} {w.at('c', 'i', 'j')} = s;")
    )


def anything(w: Writer, names: str = "") -> str:
    """Statements and loops at random, with scalars that cross both."""
    rng = w.rng

    def subscript() -> str:
        first, second = rng.choice(names), rng.choice(names)
        forms = [f"{first} + {second}", f"n - {first}", f"2 * {first}", "0", "d", "last"]
        return rng.choice([first, first, names[-1], names[-1], rng.choice(forms)])

    def operand(arrays: str) -> str:
        element = w.at(rng.choice(arrays), subscript(), subscript())
        return rng.choice([element] * 4 + [f"s{rng.randint(1, len(names))}"])

    def statement() -> str:
        target = rng.choice([operand("ccb")] * 5 + ["total"])
        left, right = operand("aabc"), operand("ab")
        forms = [w.update(target, left, right)] * 4 + [f"{target} = {left} + (T){names[-1]};"] * 2
        return w.guarded(names, rng.choice([*forms, f"last = {names[-1]};"]), 0.2)

    def loop() -> str:
        name, high = "ijk"[len(names)], "nmp"[len(names)]
        body = f"T s{len(names) + 1} = 1; {anything(w, names + name)}"
        return w.loop(name, "0", high, body, names[-1:])

    if not names:
        return f"long last = 0; {loop()} total += last;"
    loops = rng.choice([[1, 1, 2], [0, 1], [0]][len(names) - 1])
    parts = [loop() for _ in range(loops)]
    parts += [statement() for _ in range(rng.randint(not loops, 2))]
    return "".join(rng.sample(parts, len(parts)))


KERNELS: list[Callable[[Writer], str]] = [
    *(product, product, product, sweeps, sweeps, anything, anything, anything, anything),
    *(columns, rows, triangle, closure, distance, window, wavefront, cleared, alignment, alignment),
]


def calls(rng: random.Random, layout: str, limit: int, is_cubic: bool) -> str:
    """Runs the kernel on ordinary arguments first, and then on awkward ones."""
    lines = []
    for run in range(5):
        sizes = [rng.randint(14, 40) if is_cubic else rng.randint(33, limit) for _ in range(3)]
        sizes[1 if run % 2 == 0 else rng.randrange(3)] = rng.randint(limit * 4 // 5, limit)
        if run == 4:
            sizes[rng.randrange(3)] = rng.randint(-2, 3)
        starts = ["0", "1", "2"] if run < 3 else rng.choices("012", k=3)
        shift = rng.choice([0, 1, 3]) if run >= 3 and layout != "fixed" else 0
        stride = rng.choice(["SIDE", "SIDE", str(sizes[1]), "7"]) if run >= 2 else "SIDE"
        numbers = [*sizes, rng.choice([0, 1, 2, 3, 3, 5, 17]), stride if sizes[1] > 0 else "SIDE"]
        arguments = ", ".join(f"OPAQUE({number})" for number in numbers)
        pointers = ", ".join(f"START({s}, {shift * i})" for i, s in enumerate(starts))
        lines.append(
            f"  fill({numbers[-1]}); show_real(kernel({pointers}, {arguments})); digest();"
        )
    return "\n".join(lines)


# For each way to hold a matrix: the parameters' type, an element, and an argument.
LAYOUTS = {
    "flat": ("T *", "x[(i) * ld + (j)]", "&store[k][ORIGIN * SIDE + ORIGIN + shift]"),
    "fixed": ("Row *", "x[(i) + ORIGIN][(j) + ORIGIN]", "(Row *)store[k]"),
    "global": ("int ", "store[x##_index][((i) + ORIGIN) * SIDE + (j) + ORIGIN]", "0"),
    "rows": ("T **", "x[i][j]", "&table[k][ORIGIN + shift]"),
}


def generate(rng: random.Random) -> str:
    element = rng.choice(["unsigned"] * 3 + ["float", "double", "unsigned short", "unsigned long"])
    writer = Writer(rng, element, rng.choice(["int", "int", "long"]), rng.choice([0, 0.04, 0.12]))
    kernel = rng.choice(KERNELS)
    layout = rng.choice(list(LAYOUTS))
    parameter, access, argument = LAYOUTS[layout]
    limit = rng.choice([85, 85, 150]) if kernel is not window else 45
    value = "((at + k) * 2654435761u >> 13) % 7"
    if writer.is_real:
        value = f'at % 5003 == 0 ? __builtin_nan("") : {value} * 0.37'
    return f"""{PRELUDE}
enum {{ ORIGIN = {limit + 17 + MARGIN}, SIDE = 3 * ORIGIN + 16, SIZE = SIDE * SIDE }};
typedef {element} T;
typedef T Row[SIDE];
T store0[SIZE], store1[SIZE], store2[SIZE];
T *const store[] = {{store0, store1, store2}}, *table[3][SIDE];
int size_m, size_p;
enum {{ a_index, b_index, c_index }};
#define LEAST(x, y) ((T)(x) < (T)(y) ? (T)(x) : (T)(y))
#define MOST(x, y) ((T)(x) > (T)(y) ? (T)(x) : (T)(y))
#define AT(x, i, j) {access}
#define START(k, shift) {argument}

__attribute__((noinline))
T kernel({parameter}a, {parameter}b, {parameter}c, int n, int m, int p, int d, int ld) {{
T total = 0;
{maybe(rng, rng.choice(DERIVED_SIZES), 0.25)}{maybe(rng, GLOBAL_SIZES, 0.25)}{kernel(writer)}
return total;
}}

static void fill(int stride) {{
  for (unsigned k = 0; k < 3; k++)
#pragma clang loop vectorize(disable) // Only the kernel is to count as optimised.
    for (unsigned row = 0; row < SIDE; row++)
      table[k][row] = &store[k][row * stride + ORIGIN];
  for (unsigned k = 0; k < 3; k++)
    for (unsigned at = 0; at < SIZE; at++)
      store[k][at] = {value};
}}

static void digest(void) {{
  unsigned long long sum = 0;
  for (unsigned k = 0; k < 3; k++)
    for (unsigned at = 0; at < SIZE; at++) {{
      union {{ unsigned long long bits; T value; }} cell = {{0}};
      cell.value = store[k][at];
      sum = sum * 31 + (cell.value == cell.value ? cell.bits : 1);
    }}
  show((long long)sum);
}}

int main(void) {{
{calls(rng, layout, limit, kernel in (product, triangle, closure, cleared, anything))}
  return 0;
}}
"""
