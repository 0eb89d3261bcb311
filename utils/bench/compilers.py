"""How each compiler builds a case: for this processor, with floating point in source order."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

from cases import Case

COMMON = ["-w", "-O3", "-march=native", "-ffp-contract=off"]
SYSY_HEADER = ["-include", str(Path(__file__).resolve().with_name("sysy.h"))]
CLANG_SYSY = ["-xc", "-fno-builtin", "-cl-single-precision-constant", *SYSY_HEADER]
# GCC's C takes no `const int` as an array's bound.
GCC_SYSY = ["-xc++", "-fpermissive", "-fsingle-precision-constant", *SYSY_HEADER]
RUNTIME_HEADERS = Path(__file__).resolve().parents[1] / "runtime/include"


class BuildError(Exception):
    pass


@dataclass(frozen=True)
class Compiler:
    name: str
    command: list[str]
    sysy_flags: list[str]

    def version(self) -> str:
        return call([self.command[0], "--version"]).partition("\n")[0]


@dataclass(frozen=True)
class Toolchain:
    """The compilers of one build. Every program is linked alike, with the same runtime."""

    build: Path

    @property
    def clang(self) -> str:
        return str(Path((self.build / "llvm-bin.txt").read_text()) / "clang")

    def ours(self, as_plugin: bool) -> Compiler:
        if as_plugin:
            plugin = f"-fpass-plugin={self.build}/lib/libSysuOpt.so"
            return Compiler("sysu", [self.clang, plugin], CLANG_SYSY)
        return Compiler("sysu", [str(self.build / "bin/sysu-cc"), "-fwhole-program"], [])

    def peers(self, gcc: str | None) -> list[Compiler]:
        clang = Compiler("clang", [self.clang], CLANG_SYSY)
        return [clang, Compiler("gcc", [gcc, "-fwhole-program"], GCC_SYSY)] if gcc else [clang]

    def make(self, compiler: Compiler, case: Case, program: Path, flags: list[str]) -> None:
        language = compiler.sysy_flags if case.is_sysy else ["-xc", f"-I{RUNTIME_HEADERS}"]
        compiled = f"{program}.o"
        call(
            [*compiler.command, *COMMON, *flags, "-c", *language, str(case.source), "-o", compiled]
        )
        runtime = str(self.build / "lib/libsysy.a")
        call([self.clang, compiled, runtime, "-lm", "-o", str(program)])


def call(command: list[str]) -> str:
    try:
        result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    except OSError as error:
        raise BuildError(f"{command[0]}: {error.strerror}") from error
    if result.returncode:
        lines = result.stderr.splitlines() or [f"{command[0]} failed"]
        raise BuildError(next((line for line in lines if "error" in line), lines[0]))
    return result.stdout
