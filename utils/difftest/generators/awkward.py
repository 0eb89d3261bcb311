"""The corners of C that an optimiser must step around."""

import random

from ._writing import expression, linkage, maybe, number, program

PRELUDE = """\
int _setjmp(void *) __attribute__((returns_twice));
void longjmp(void *, int) __attribute__((noreturn));
void qsort(void *, __SIZE_TYPE__, __SIZE_TYPE__, int (*)(const void *, const void *));
typedef unsigned Lanes __attribute__((vector_size(16)));
"""


def long_jumps(rng: random.Random, p: str) -> tuple[str, str]:
    return (
        f"""static long long {p}target[64];
static unsigned {p}state;
{linkage(rng)} unsigned {p}dive(int n) {{
  {p}state = {expression(rng, [f"{p}state", "n"])} + 1;
  if (n <= 0) longjmp({p}target, 1);
  return {p}dive(n - 1) * 3 + n;
}}""",
        f"""volatile int rounds = 0;
  {p}state = 4;
  if (_setjmp({p}target)) show({p}state);
  if (rounds++ < {number(rng, 0, 3)}) {{ {p}state += 2; show({p}dive({number(rng, 0, 40)})); }}""",
    )


def atomics(rng: random.Random, p: str) -> tuple[str, str]:
    order = rng.choice(["__ATOMIC_RELAXED", "__ATOMIC_SEQ_CST"])
    steps = [
        f"x += __atomic_fetch_{rng.choice(['add', 'xor', 'or'])}(q, i, {order});",
        f"x ^= __atomic_load_n(q, {order});",
        f"__atomic_store_n(q, {expression(rng, ['x', 'i'])}, {order});",
        f"__atomic_compare_exchange_n(q, &x, i, 0, {order}, {order});",
        "__atomic_thread_fence(__ATOMIC_SEQ_CST);",
        "*q += x;",
        "x += *(volatile unsigned *)q;",
        "*(volatile unsigned *)q = x + 1;",
    ]
    return (
        f"""static unsigned {p}cell = 3;
{linkage(rng)} unsigned {p}f(unsigned *q, int n) {{
  unsigned x = 3;
  for (int i = 0; i < n; i++) {{ {" ".join(rng.choices(steps, k=4))} }}
  return x;
}}""",
        f"""unsigned local = 1;
  show({p}f({rng.choice(["&local", f"&{p}cell"])}, {number(rng, 0, 9)})); show(local + {p}cell);""",
    )


def irreducible(rng: random.Random, p: str) -> tuple[str, str]:
    """Blocks that jump to each other at random, some through label addresses."""
    labels = [f"l{index}" for index in range(rng.randint(3, 6))]

    def jump() -> str:
        first, second = rng.choices(labels, k=2)
        condition = f"{expression(rng, ['a', 'b', 'fuel'], 1)} & {rng.choice([1, 2, 4])}"
        if rng.random() < 0.15:
            return f"goto *({condition} ? &&{first} : &&{second});"
        return f"if ({condition}) goto {first};" + maybe(rng, f" goto {second};")

    names = ["a", "b", "fuel", "memory[a & 3]"]
    blocks = [
        f"{label}: if (--fuel < 0) return a ^ b ^ memory[1];\n"
        f"  {rng.choice(['a', 'b', 'memory[b & 3]'])} += {expression(rng, names)}; {jump()}"
        for label in labels
    ]
    body = "\n".join(blocks)
    return (
        f"""{linkage(rng)} unsigned {p}f(unsigned a, unsigned b, int fuel) {{
  unsigned memory[4] = {{1, 2, 3, 4}};
  {jump()}
{body}
  goto {rng.choice(labels)};
}}""",
        "".join(f"show({p}f({number(rng, 0, 99)}, 5, {number(rng, 0, 50)}));" for _ in range(2)),
    )


def interpreter(rng: random.Random, p: str) -> tuple[str, str]:
    """A loop round a switch, or round a chain of tests."""
    actions = [f"{rng.choice('ab')} += {expression(rng, ['a', 'b', 'pc'])};" for _ in range(5)]
    actions += ["if (a & 1) pc = b % 16;", "while (b & 3) b++;", "if (b % 5 == 0) return a;"]
    rng.shuffle(actions)
    cases = " ".join(f"case {n}: {a} {maybe(rng, 'break;', 0.9)}" for n, a in enumerate(actions))
    chain = " else ".join(f"if (op == {n}) {{ {action} }}" for n, action in enumerate(actions))
    code = ", ".join(str(rng.randrange(len(actions) + 1)) for _ in range(24))
    return (
        f"""int {p}code[24] = {{{code}}};
{linkage(rng)} unsigned {p}f(unsigned a, unsigned b, int fuel) {{
  for (int pc = 0; pc < 24 && fuel-- > 0; pc++) {{
    int op = {p}code[pc + zero];
    {rng.choice([f"switch (op) {{ {cases} }}", chain])}
  }}
  return a ^ b;
}}""",
        f"show({p}f({number(rng, 0, 99)}, 5, {number(rng, 0, 200)}));",
    )


def vectors(rng: random.Random, p: str) -> tuple[str, str]:
    lanes = ", ".join(str(rng.randrange(8)) for _ in range(4))
    steps = [
        f"v = v {rng.choice('+-*^&|')} w;",
        f"w = __builtin_shufflevector(v, w, {lanes});",
        f"v[i & 3] = {expression(rng, ['w[1]', 'v[0]', 'i'])};",
        "w += (Lanes)(v > w);",
        f"v = v {rng.choice(['/', '%', '<<', '>>', '*'])} {rng.choice([1, 2, 7, 16])};",
    ]
    return (
        f"""{linkage(rng)} Lanes {p}f(Lanes v, int n) {{
  Lanes w = {{1, 20, 300, 4000}};
  for (int i = 0; i < n; i++) {{ {" ".join(rng.choices(steps, k=4))} }}
  return v + w;
}}""",
        f"""Lanes r = {p}f((Lanes){{{number(rng, 0, 99)}, 2, 3, 4}}, {number(rng, 0, 9)});
  for (int i = 0; i < 4; i++) show(r[i]);""",
    )


def calling_conventions(rng: random.Random, p: str) -> tuple[str, str]:
    """Variable arguments, structures by value, variable-length arrays, musttail, weak linkage."""
    return (
        f"""struct {p}Big {{ unsigned v[{rng.choice([2, 4, 9])}]; }};
{linkage(rng)} unsigned {p}sum(int n, ...) {{
  __builtin_va_list list;
  __builtin_va_start(list, n);
  unsigned total = 0;
  while (n--) total = total * 3 + __builtin_va_arg(list, unsigned);
  __builtin_va_end(list);
  return total;
}}
{linkage(rng)} struct {p}Big {p}copy(struct {p}Big b, int n) {{
  unsigned scratch[n + 1];
  for (int i = 0; i <= n; i++) scratch[i] = b.v[i & 1] += i;
  b.v[1] = scratch[n / 2];
  return {maybe(rng, f"n ? {p}copy(b, n - 1) : ")}b;
}}
{rng.choice(["__attribute__((weak))", linkage(rng)])}
unsigned {p}last(unsigned x, unsigned unread) {{
  return {expression(rng, ["x"])};
}}
{linkage(rng)} unsigned {p}first(unsigned x, unsigned y) {{
  if (x > 9) __attribute__((musttail)) return {p}first(x / 2, y + 1);
  __attribute__((musttail)) return {p}last(x + y, 1);
}}""",
        f"""struct {p}Big b = {{{{1, 2}}}}, c = {p}copy(b, {number(rng, 0, 5)});
  show({p}sum({number(rng, 0, 3)}, b.v[1], c.v[1], {p}first({number(rng, 0, 99)}, c.v[0])));""",
    )


def callbacks(rng: random.Random, p: str) -> tuple[str, str]:
    """The C library calls back into the program and changes its globals."""
    return (
        f"""static int {p}calls, {p}sign = 1;
static int {p}order(const void *a, const void *b) {{
  {p}calls = 1;
  return {p}sign * (*(const int *)a - *(const int *)b);
}}""",
        f"""int v[4] = {{3, 9, 1, 5}};
  {p}calls = 0; {p}sign = {rng.choice([1, -1])};
  qsort(v, {number(rng, 0, 4)}, sizeof(int), {p}order);
  {p}sign = 0; show({p}calls * 10 + v[0]);""",
    )


def lookup(rng: random.Random, p: str) -> tuple[str, str]:
    """A switch between constants, with holes, behind a branch with a hint."""
    labels = rng.sample(range(-3, 9), rng.randint(4, 9))
    cases = " ".join(f"case {label}: return {rng.randint(-99, 999)};" for label in labels)
    return (
        f"""{linkage(rng)} int {p}f(int x) {{
  if (__builtin_expect(x == 7, {rng.randint(0, 1)})) return 5;
  switch (x) {{ {cases} default: return {rng.choice(["0", "x"])}; }}
}}""",
        f"for (int x = OPAQUE(-5); x < 12; x++) show({p}f(x));",
    )


def generate(rng: random.Random) -> str:
    shapes = [
        long_jumps,
        atomics,
        irreducible,
        interpreter,
        vectors,
        calling_conventions,
        callbacks,
        lookup,
    ]
    return program(rng, shapes, count=3, prelude=PRELUDE)
