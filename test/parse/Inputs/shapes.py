"""Long and deep programs compile up to the limits, and past them get one located error."""

import subprocess

NESTED = {
    "parentheses": lambda n: f"return {'(' * n}x{')' * n};",
    "blocks": lambda n: "{" * n + "}" * n,
    "unary operators": lambda n: f"return {'!' * n}x;",
    "casts": lambda n: f"return {'(int)' * n}x;",
    "calls": lambda n: f"return {'f(' * n}x{')' * n};",
    "subscripts": lambda n: f"return {'p[' * n}x{']' * n};",
    "ifs": lambda n: "if (x) " * n + ";",
    "pointers": lambda n: f"int {'*' * n}q;",
    "dimensions": lambda n: f"int a{'[1]' * n};",
    "braces": lambda n: f"int y = {'{' * n}1{'}' * n};",
    "structures": lambda n: f"{'struct { ' * n}int a;{' } a;' * n}",
}
CHAINED = {
    "terms": lambda n: f"return {'x + ' * n}0;",
    "assignments": lambda n: f"return {'x = ' * n}0;",
    "conditions": lambda n: f"return {'x ? 1 : ' * n}0;",
    "commas": lambda n: f"return {'x, ' * n}0;",
    "else-if arms": lambda n: "if (x) ; else " * n + ";",
    "labels": lambda n: "".join(f"l{i}: " for i in range(n)) + ";",
}


def compile_body(body):
    source = f"int f(int x) {{ int *p = &x; {body} return 0; }}"
    command = ["sysu-cc", "-w", "-xc", "-", "-c", "-emit-llvm", "-o", "/dev/null"]
    return subprocess.run(command, input=source, capture_output=True, text=True)


for shapes, within, past in [(NESTED, 2000, 20_000), (CHAINED, 50_000, 260_000)]:
    for name, shape in shapes.items():
        result = compile_body(shape(within))
        assert result.returncode == 0, (name, result.stderr[:300])
        result = compile_body(shape(past))
        assert result.returncode == 1, (name, result.returncode)
        assert result.stderr.startswith("<stdin>:1:"), (name, result.stderr[:300])
        assert result.stderr.count("error: ") == 1 and "the limit is" in result.stderr, name
