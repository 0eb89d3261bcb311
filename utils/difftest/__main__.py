"""Compares generated programs, optimised in many ways, with their unoptimised runs.

usage: python3 utils/difftest [--programs N] [--seed N] [--generator NAME]... [--pass NAME]...
"""

import argparse
import multiprocessing
import os
import sys
from collections import Counter
from functools import partial
from pathlib import Path

sys.dont_write_bytecode = True

import generators  # noqa: E402
from pipelines import known_passes  # noqa: E402
from tools import ROOT, Tools  # noqa: E402
from trial import Outcome, Settings, run_trial  # noqa: E402


def parse_arguments() -> argparse.Namespace:
    build = Path(os.environ.get("SYSU_BUILD", ROOT / "build"))
    parser = argparse.ArgumentParser(prog="difftest", description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("--programs", type=int, default=100, help="how many to generate (default: 100)")
    add("--seed", type=int, default=0, help="the first program's seed (default: 0)")
    add("--generator", action="append", choices=generators.names(), help="use only these")
    add("--pass", action="append", dest="passes", metavar="NAME", help="run these alone")
    add("--pipelines", type=int, default=3, help="how many for each program (default: 3)")
    add("--jobs", "-j", type=int, default=1)
    add("--build", type=Path, default=build, help="the build folder")
    add("--plugin", type=Path, help="the pass plugin (default: the build's libSysuOpt.so)")
    add("--keep", type=Path, help="where failures go (default: BUILD/difftest)")
    options = parser.parse_args()
    options.plugin = (options.plugin or options.build / "lib/libSysuOpt.so").resolve()
    for needed in (options.plugin, options.build / "llvm-bin.txt"):
        if not needed.exists():
            parser.error(f"{needed} is missing: build the project first")
    if min(options.programs, options.pipelines, options.jobs) < 1:
        parser.error("--programs, --pipelines and --jobs must be at least 1")
    return options


def print_summary(outcomes: list[Outcome]) -> None:
    fired = Counter(name for outcome in outcomes for name in outcome.fired)
    print(f"{'pass':28}programs in which it fired")
    for name in sorted(known_passes().keys() | fired.keys()):
        print(f"{name:28}{fired[name] or 'never'}")
    skipped = sum(outcome.skipped for outcome in outcomes)
    print(
        f"{len(outcomes) - skipped} programs, {sum(o.pipelines for o in outcomes)} pipelines, "
        f"{sum(len(o.failures) for o in outcomes)} failures ({skipped} more ran too long to use)"
    )


def main() -> int:
    options = parse_arguments()
    settings = Settings(
        tools=Tools(Path((options.build / "llvm-bin.txt").read_text()), options.plugin),
        keep=(options.keep or options.build / "difftest").resolve(),
        pipelines=options.pipelines,
        passes=options.passes or [],
    )
    names = options.generator or generators.names()
    seeds = range(options.seed, options.seed + options.programs)
    programs = [(names[seed % len(names)], seed) for seed in seeds]
    outcomes = []
    with multiprocessing.Pool(options.jobs) as pool:
        for outcome in pool.imap(partial(run_trial, settings), programs):
            outcomes.append(outcome)
            for failure in outcome.failures:
                print(f"FAILED {failure}", flush=True)
    print_summary(outcomes)
    return any(outcome.failures for outcome in outcomes)


if __name__ == "__main__":
    sys.exit(main())
