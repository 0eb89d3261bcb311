"""C++: exceptions through loops and destructors, templates, and virtual calls."""

import random

from ._writing import PRELUDE, expression, maybe, number

SUFFIX = ".cpp"
FLAGS = ["-std=c++17"]

DECLARATIONS = """
static unsigned trace;
inline unsigned &counter() { static unsigned value = OPAQUE(1); return value; }
struct Guard {
  unsigned mark;
  ~Guard() { trace = trace * 31 + mark; }
};
struct Base {
  virtual unsigned apply(unsigned x) const { return x + counter()++; }
  virtual ~Base() {}
};
template <unsigned N> struct Thrower : Base {
  unsigned apply(unsigned x) const override { if (x % N == 0) throw *this; return x / N; }
};
static struct Early { Early() { trace = OPAQUE(7); } } early;
"""
NAMES = ["x", "y", "trace"]


def statement(rng: random.Random, callees: list[str], depth: int) -> str:
    value = expression(rng, NAMES)
    simple = [
        f"x += {value};",
        f"if ({value} % 5 == 0) throw {rng.choice(['x', '1.5', 'Thrower<3>()'])};",
        f"y += {rng.choice(['Base()', 'Thrower<3>()', 'Thrower<4>()'])}.apply(x);",
        "y ^= object.apply(y);",
        *(f"y += {callee}({value}, object);" for callee in callees[-2:]),
    ]
    if depth == 0 or rng.random() < 0.3:
        return rng.choice(simple)
    first, second = (block(rng, callees, depth - 1) for _ in range(2))
    caught = rng.choice(["unsigned", "const Base &", "double", "..."])
    return rng.choice(
        [
            f"try {{ {first} }} catch ({caught}) {{ {second} {maybe(rng, 'throw;', 0.2)} }}",
            f"{{ Guard guard{{{value}}}; {first} }}",
            f"for (unsigned i = 0, n = x % 4; i < n; i++) {{ y += i; {first} }}",
            f"if ({value} & 1) {{ {first} }} else {{ {second} }}",
        ]
    )


def block(rng: random.Random, callees: list[str], depth: int) -> str:
    return "\n  ".join(statement(rng, callees, depth) for _ in range(rng.randint(1, 2)))


def generate(rng: random.Random) -> str:
    functions: list[str] = []
    text = PRELUDE + DECLARATIONS
    for index in range(rng.randint(2, 3)):
        kind = rng.choice(["static", "inline", "", "static __attribute__((noinline))"])
        text += f"""{kind} unsigned f{index}(unsigned x, const Base &object) {{
  unsigned y = {index};
  {block(rng, functions, 2)}
  return x ^ y;
}}
"""
        functions.append(f"f{index}")
    return f"""{text}int main() {{
  for (int i = 0; i < {number(rng, 3, 8)}; i++) {{
    try {{ show({functions[-1]}(i, {rng.choice(["Base()", "Thrower<5>()"])})); }}
    catch (unsigned thrown) {{ show(thrown); }}
    catch (...) {{ show(-1); }}
    try {{ show({rng.choice(functions)}(i + 9, Base())); }} catch (...) {{ show(trace); }}
  }}
  show(trace);
}}
"""
