"""Races the code that sysu generates against Clang's and GCC's, and prints a Markdown table.

usage: python3 utils/bench [CASE or FOLDER]... [--chart FILE.svg] [--plugin] [--gcc PROGRAM]
       python3 utils/bench --compile-time [FILE.c]...

A time is the least wall time of the whole process, over interleaved rounds. A case's speed-up is
the fastest correct peer's time over ours.
"""

import argparse
import os
import resource
import shutil
import sys
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

sys.dont_write_bytecode = True

import chart  # noqa: E402
import compile_time  # noqa: E402
from cases import Case, find_cases  # noqa: E402
from compilers import BuildError, Compiler, Toolchain  # noqa: E402
from measure import OURS, Race, Result, geometric_mean  # noqa: E402

HERE = Path(__file__).resolve().parent


def parse_arguments() -> argparse.Namespace:
    build = Path(os.environ.get("SYSU_BUILD", HERE.parents[1] / "build"))
    gcc = os.environ.get("GXX") or shutil.which("g++")
    parser = argparse.ArgumentParser(prog="bench", description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("places", nargs="*", type=Path, metavar="CASE", help="default: utils/bench/programs")
    add("--rounds", type=int, default=3, help="how often each program runs (default: 3)")
    add("--chart", type=Path, metavar="FILE", help="draw the speed-ups as SVG")
    add("--plugin", action="store_true", help="measure clang -fpass-plugin, not sysu-cc")
    add("--compile-time", action="store_true", help="time the compilers, not their code")
    add("--gcc", default=gcc, metavar="PROGRAM", help="default: $GXX, or g++; '' for none")
    add("--build", type=Path, default=build, help="the build folder")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    if not (options.build / "lib/libsysy.a").exists():
        parser.error(f"nothing is built in {options.build}")
    if options.chart and not options.chart.resolve().parent.is_dir():
        parser.error(f"{options.chart.parent} is no folder")
    for place in options.places:
        if not find_cases([place]):
            parser.error(f"{place} is no .c or .sy file, nor a folder that has one")
    return options


def show_progress(step: str, activity: str = "") -> None:
    if sys.stderr.isatty():
        print(f"\r\x1b[K{step}{activity}", end="", file=sys.stderr, flush=True)


def print_row(name: str, cells: Sequence[str]) -> None:
    print(f"| {name:20} |" + "".join(f" {cell:>10} |" for cell in cells), flush=True)


def race_all(
    toolchain: Toolchain, compilers: Sequence[Compiler], cases: Sequence[Case], rounds: int
) -> list[Result]:
    names = [compiler.name for compiler in compilers]
    print_row("case", [*(f"{name} ms" for name in names), "speed-up"])
    print_row("-" * 20, ["-" * 9 + ":"] * (len(names) + 1))
    results = []
    for number, case in enumerate(cases, 1):
        progress = partial(show_progress, f"[{number}/{len(cases)}] {case.name}: ")
        with tempfile.TemporaryDirectory(prefix="sysu-bench-") as scratch:
            result = Race(toolchain, case, Path(scratch), progress).run(compilers, rounds)
        show_progress("")
        times = [
            f"{result.seconds[n] * 1000:.1f}" if n in result.seconds else "fails" for n in names
        ]
        print_row(case.name, [*times, f"{result.ratio:.2f}" if result.ratio else ""])
        results.append(result)
    print_row("geometric mean", [*[""] * len(names), f"{geometric_mean(results):.2f}"])
    return results


def race_compile_times(toolchain: Toolchain, source: Path, rounds: int) -> None:
    print_row(source.name, ["peer ms", "sysu ms", "speed-up", "peer MB", "sysu MB"])
    print_row("-" * 20, ["-" * 9 + ":"] * 5)
    with tempfile.TemporaryDirectory(prefix="sysu-bench-") as scratch:
        for job in compile_time.jobs(toolchain, source, Path(scratch)):
            show_progress(job.name)
            costs = peer, ours = compile_time.race(job, rounds)
            show_progress("")
            times = [f"{cost.seconds * 1000:.1f}" for cost in costs]
            sizes = [f"{cost.megabytes:.0f}" for cost in costs]
            print_row(job.name, [*times, f"{peer.seconds / ours.seconds:.2f}", *sizes])
    print()


def main() -> int:
    options = parse_arguments()
    toolchain = Toolchain(options.build.resolve())
    if options.compile_time:
        try:
            for case in find_cases(options.places or [HERE / "programs/interpreter.c"]):
                race_compile_times(toolchain, case.source, options.rounds)
        except BuildError as error:
            sys.exit(f"bench: {error}")
        return 0
    peers = toolchain.peers(options.gcc)
    compilers = [*peers, toolchain.ours(options.plugin)]
    try:
        versions = [f"{compiler.name}: {compiler.version()}" for compiler in compilers]
    except BuildError as error:
        sys.exit(f"bench: {error}")
    # SysY programs count on a deep stack.
    _, deepest = resource.getrlimit(resource.RLIMIT_STACK)
    resource.setrlimit(resource.RLIMIT_STACK, (deepest, deepest))
    cases = find_cases(options.places or [HERE / "programs"])
    results = race_all(toolchain, compilers, cases, options.rounds)
    print("", *versions, sep="\n")
    for result in results:
        for name, problem in result.problems.items():
            print(f"bench: {result.name}: {name}: {problem}", file=sys.stderr)
    if options.chart:
        rivals = "the faster of Clang and GCC" if len(peers) > 1 else "Clang"
        options.chart.write_text(chart.draw(results, f"{rivals} at -O3"), encoding="utf-8")
    return 1 if any(OURS in result.problems or not result.ratio for result in results) else 0


if __name__ == "__main__":
    sys.exit(main())
