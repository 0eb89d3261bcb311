"""Writes two halves of a program that pass random records to each other and compare their layout.

usage: generate_abi.py SEED FOLDER [--portable] [--no-zero-width]

FOLDER gets caller.c and callee.c, to be built by different compilers and linked. The program prints
each disagreement and then fails. --portable leaves out what GCC and Clang themselves disagree on.
--no-zero-width is for RISC-V, where Clang, against the psABI, lets `int : 0` change the registers.
"""

import argparse
import random
from dataclasses import dataclass, field
from pathlib import Path

RECORDS = 60
FUNCTIONS = 80
INTEGER_WIDTHS = {
    "_Bool": 1,
    "signed char": 8,
    "unsigned char": 8,
    "short": 16,
    "unsigned short": 16,
    "int": 32,
    "unsigned": 32,
    "long": 64,
    "unsigned long": 64,
    "__int128": 128,
}
FLOATING = ["float", "double", "long double", "_Complex float", "_Complex double"]
SCALARS = [*INTEGER_WIDTHS, *FLOATING, "float", "double", "void *", "_Complex long double"]
PROMOTED = {"float": "double"} | {name: "int" for name, bits in INTEGER_WIDTHS.items() if bits < 32}


@dataclass
class Type:
    name: str
    # For each scalar inside: the path to it, its type, and its width if it is a bit-field.
    leaves: list[tuple[str, str, int]] = field(default_factory=list)


def scalar(name: str) -> Type:
    return Type(name, [("", name, 0)])


class Program:
    def __init__(self, seed: int, portable: bool, zero_width: bool) -> None:
        self.random = random.Random(seed)
        self.portable = portable
        self.zero_width = zero_width
        self.records: list[Type] = []
        self.shared = ["void fail(const char *);"]
        self.callee: list[str] = []
        self.caller: list[str] = []

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def bit_field(self, name: str) -> tuple[str, Type]:
        base = self.random.choice(list(INTEGER_WIDTHS))
        width = self.random.randint(1, INTEGER_WIDTHS[base])
        if not self.portable and self.chance(0.25):
            width = 0 if self.zero_width and self.chance(0.5) else width
            return f"{base} : {width};", Type(base)
        return f"{base} {name} : {width};", Type(base, [(f".{name}", base, width)])

    def member(self, name: str, scalars: list[str]) -> tuple[str, Type]:
        if scalars is SCALARS and self.chance(0.25):
            return self.bit_field(name)
        small = [record for record in self.records if len(record.leaves) < 4]
        inner = scalar(self.random.choice(scalars))
        if small and self.chance(0.15):
            inner = self.random.choice(small)
        suffix, paths = "", [f".{name}"]
        if self.chance(0.15):
            count = self.random.randint(1 if self.portable else 0, 3)
            suffix, paths = f"[{count}]", [f".{name}[{i}]" for i in range(count)]
        if self.chance(0.06):
            suffix += self.random.choice(
                [" __attribute__((packed))", " __attribute__((aligned(8)))"]
            )
        leaves = [(path + rest, base, bits) for path in paths for rest, base, bits in inner.leaves]
        return f"{inner.name} {name}{suffix};", Type(inner.name, leaves)

    def add_record(self) -> None:
        keyword = "union" if self.chance(0.15) else "struct"
        record = Type(f"{keyword} r{len(self.records)}")
        # Records of few kinds of scalar are the ones that travel in floating registers.
        scalars = self.random.choice([SCALARS, SCALARS, FLOATING, ["float"], ["double", "int"]])
        count = self.random.choice([1, 1, 2, 2, 2, 3, 4, 6] + ([] if self.portable else [0]))
        members = [self.member(f"m{i}", scalars) for i in range(count)]
        for _, member in members[-1:] if keyword == "union" else members:
            record.leaves += member.leaves
        attribute = self.random.choice(["packed", "aligned(16)", "aligned(32)", *[""] * 14])
        pack = self.random.choice(["1", "2", "4", *[""] * 20])
        body = " ".join(text for text, _ in members)
        self.shared += [
            f"#pragma pack({pack})",
            f"{record.name} {{ {body} }} __attribute__(({attribute}));",
            "#pragma pack()",
        ]
        self.add_layout_check(record)
        self.records.append(record)

    def values(self, of: Type) -> list[tuple[str, str]]:
        """A random constant for each scalar."""
        return [(path, self.constant(base, bits)) for path, base, bits in of.leaves]

    def constant(self, base: str, bits: int) -> str:
        if base not in INTEGER_WIDTHS:
            number = self.random.randint(1, 9999)
            imaginary = " + 2.5i" if "_Complex" in base else ""
            return f"(void *){number}" if base == "void *" else f"({base})({number}.25{imaginary})"
        bits = bits or INTEGER_WIDTHS[base]
        number = self.random.getrandbits(bits)
        if base != "_Bool" and not base.startswith("unsigned"):
            number -= 1 << (bits - 1)
        high, low = divmod(number % (1 << 128), 1 << 64)
        return f"({base})((unsigned __int128){high}UL << 64 | {low}UL)"

    def add_layout_check(self, record: Type) -> None:
        """The caller reads, at its own offsets, an object that the callee's compiler laid out."""
        name, values = f"object{len(self.records)}", self.values(record)
        shape = f"sizeof({record.name}) * 1000 + _Alignof({record.name})"
        self.shared.append(f"extern {record.name} {name}; extern long {name}_shape;")
        self.callee += [define(record, name, values), f"long {name}_shape = {shape};"]
        self.caller += [f'if ({name}_shape != {shape}) fail("{record.name}");', check(name, values)]

    def any_type(self) -> Type:
        if self.chance(0.55):
            return self.random.choice(self.records)
        return scalar(self.random.choice(SCALARS))

    def add_function(self, name: str) -> None:
        result = self.any_type()
        types = [self.any_type() for _ in range(self.random.choice([1, 2, 3, 5, 8, 14, 20]))]
        named = self.random.randint(1, len(types)) if self.chance(0.4) else len(types)
        if named < len(types):
            types[named - 1 :] = [
                scalar(PROMOTED[each.name]) if each.name in PROMOTED else each
                for each in types[named - 1 :]
            ]
        names = [f"{name}_{i}" for i in range(len(types))]
        parameters = [f"{each.name} {called}" for each, called in zip(types, names, strict=True)]
        body, call = [], []
        if named < len(types):
            body.append(f"__builtin_va_list list; __builtin_va_start(list, {names[named - 1]});")
            for parameter, each in zip(parameters[named:], types[named:], strict=True):
                body.append(f"{parameter} = __builtin_va_arg(list, {each.name});")
            parameters[named:] = ["..."]
        for each, called in zip(types, names, strict=True):
            values = self.values(each)
            call.append(define(each, called, values))
            body.append(check(called, values))

        head, values = f"{result.name} {name}({', '.join(parameters)})", self.values(result)
        self.shared.append(f"{head};")
        self.callee += [f"{head} {{", *body, define(result, "result", values), "return result; }"]
        call.append(f"{result.name} {name}_result = {name}({', '.join(names)});")
        self.caller += ["{", *call, check(f"{name}_result", values), "}"]

    def write(self, folder: Path) -> None:
        support = [
            "int puts(const char *); static int failed;",
            "void fail(const char *what) { failed = 1; puts(what); }",
        ]
        main = ["int main(void) {", *self.caller, "return failed; }"]
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "callee.c").write_text("\n".join([*self.shared, *self.callee, ""]))
        (folder / "caller.c").write_text("\n".join([*self.shared, *support, *main, ""]))


def define(of: Type, name: str, values: list[tuple[str, str]]) -> str:
    parts = ", ".join(f"{path} = {value}" if path else value for path, value in values)
    return f"{of.name} {name} = {{{parts}}};"


def check(name: str, values: list[tuple[str, str]]) -> str:
    return "\n".join(
        f'if ({name}{path} != {value}) fail("{name}{path}");' for path, value in values
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--portable", action="store_true")
    parser.add_argument("--no-zero-width", action="store_true")
    options = parser.parse_args()
    program = Program(options.seed, options.portable, not options.no_zero_width)
    for _ in range(RECORDS):
        program.add_record()
    for number in range(FUNCTIONS):
        program.add_function(f"f{number}")
    program.write(options.folder)


if __name__ == "__main__":
    main()
