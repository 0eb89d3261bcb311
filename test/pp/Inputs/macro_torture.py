"""macro_torture.py SEED COUNT: prints COUNT tangles of macros, and uses of them.

The text is always valid: parentheses balance, every call has the right number of arguments, and
only words are pasted.
"""

import random
import sys

WORDS = ["a", "b", "x1", "int"]
OTHERS = ["1", "+", "-", ".", "<", "=", '"s\\n"', "'\\''", "__LINE__", "__COUNTER__"]
SPACES = ["", "", " ", " ", "/**/"]
# Each name with its parameters. Those that begin with P paste their arguments.
MACROS: dict[str, list[str] | None] = {
    "E": None,
    "A": None,
    "B": None,
    "N": [],
    "F": ["p"],
    "G": ["p", "q"],
    "V": ["..."],
    "W": ["p", "..."],
    "P": ["p", "q"],
    "PV": ["p", "..."],
}
rng = random.Random(int(sys.argv[1]))


def spaced(pieces: list[str], spaces: list[str]) -> str:
    text = rng.choice(spaces)
    for piece in pieces:
        would_join = text and (text[-1].isalnum() or text[-1] in "_.") and piece[:1] not in "(),"
        text += " " * bool(would_join) + piece + rng.choice(spaces)
    return text


def call(name: str, parameters: list[str], depth: int, spaces: list[str]) -> str:
    arguments = []
    for parameter in MACROS[name] or []:
        for _ in range(rng.randrange(3) if parameter == "..." else 1):
            if name.startswith("P"):
                arguments.append(spaced(rng.choices([*WORDS, "E"], k=rng.randrange(3)), spaces))
            else:
                arguments.append(phrase(parameters, depth + 1, spaces))
    return f"{name}{rng.choice(spaces)}({','.join(arguments)})"


def phrase(parameters: list[str], depth: int, spaces: list[str]) -> str:
    pieces = []
    for _ in range(rng.randrange(4 - min(depth, 2))):
        name, choice = rng.choice(list(MACROS)), rng.random()
        if choice < 0.35 and parameters:
            pieces.append(rng.choice(["", "", "", "#"]) + rng.choice(parameters))
        elif choice < 0.75 and depth < 3:
            pieces.append(name if MACROS[name] is None else call(name, parameters, depth, spaces))
        elif choice < 0.85:
            # Only these take whatever one argument may follow their bare names.
            pieces.append(rng.choice(["V", "W", f"({phrase(parameters, depth + 1, spaces)})"]))
        else:
            pieces.append(rng.choice(WORDS + OTHERS))
    return spaced(pieces, spaces)


def paste(operands: list[str]) -> str:
    return "##".join(spaced([rng.choice(operands)], SPACES) for _ in range(rng.randint(2, 3)))


def body(name: str) -> str:
    parameters = MACROS[name] or []
    named = [parameter for parameter in parameters if parameter != "..."]
    pieces = [phrase(named, 0, SPACES)]
    if name.startswith("P") or rng.random() < 0.2:
        pieces.append(paste(WORDS + (named * 4 if name.startswith("P") else [])))
    if "..." in parameters:
        optional = f"__VA_OPT__({phrase(named, 1, SPACES)})"
        choices = ["(__VA_ARGS__)", "#__VA_ARGS__", "(a, ## __VA_ARGS__)", optional, f"#{optional}"]
        if name == "PV":
            choices += [paste(["a", "p", "__VA_OPT__(p)", "__VA_OPT__( b p )", "__VA_OPT__()"])] * 5
        pieces += rng.choices(choices, k=2)
    rng.shuffle(pieces)
    return spaced(pieces, SPACES)


for _ in range(int(sys.argv[2])):
    for macro, names in MACROS.items():
        head = macro if names is None else f"{macro}({', '.join(names)})"
        print(f"#undef {macro}\n#define {head} {'' if macro == 'E' else body(macro)}")
    for _ in range(6):
        print(phrase([], 0, [*SPACES, "\n", "\n "]), ";")
