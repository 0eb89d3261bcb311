"""The ways in which a program is optimised."""

import random
import re
from dataclasses import dataclass
from functools import cache

from tools import ROOT, Tools

REMARKS = "remarks.yaml"
# LLVM's vectorisers speak for the passes that run them.
VECTORISERS = {"loop-vectorize": "sysu-vectorise", "slp-vectorizer": "sysu-slp"}
OURS = "|".join(["sysu", *VECTORISERS])
# LLVM's passes bring the input into the forms that a pass meets when it does not run first.
PREPARATIONS = [
    "function(sroa)",
    "function(sroa,early-cse,simplifycfg),cgscc(function-attrs)",
    "cgscc(inline,function(sroa,instcombine<no-verify-fixpoint>,simplifycfg,loop(loop-rotate)),"
    "function-attrs)",
]
# A wrong flag or attribute does harm only when a later pass trusts it.
EXPLOITATION = (
    "function(instcombine<no-verify-fixpoint>,correlated-propagation,gvn,dse,simplifycfg)"
)


@cache
def known_passes() -> dict[str, str]:
    """Each pass's name, and how it is written in a module pipeline."""
    spellings = {"FUNCTION": "function({})", "CGSCC": "cgscc({})", "MODULE": "{}"}
    tables = sorted(ROOT.glob("llvm-passes/*/Passes.def"))
    text = "".join(table.read_text() for table in tables)
    entries = re.findall(r'^(FUNCTION|CGSCC|MODULE)_PASS\("(sysu-[^"]+)"', text, re.MULTILINE)
    return {name: spellings[kind].format(name) for kind, name in entries}


@dataclass(frozen=True)
class Opt:
    passes: str

    def __str__(self) -> str:
        return f"opt -passes='{self.passes}'"

    def command(self, tools: Tools, source: str, target: str) -> list[str]:
        plugin = [f"-load-pass-plugin={tools.plugin}", f"-passes={self.passes}"]
        remarks = [f"-pass-remarks-output={REMARKS}", f"-pass-remarks-filter={OURS}"]
        return tools.llvm("opt", *plugin, *remarks, source, "-o", target)


@dataclass(frozen=True)
class Clang:
    level: str

    def __str__(self) -> str:
        return f"clang {self.level} -fpass-plugin"

    def command(self, tools: Tools, source: str, target: str) -> list[str]:
        plugin = [self.level, f"-fpass-plugin={tools.plugin}", "-fverify-intermediate-code", "-w"]
        remarks = [f"-foptimization-record-file={REMARKS}", "-foptimization-record-passes=sysu"]
        return tools.llvm("clang", *plugin, *remarks, "-emit-llvm", "-c", source, "-o", target)


Pipeline = Opt | Clang


def without_remarks(command: list[str]) -> list[str]:
    return [word for word in command if not word.startswith(("-pass-remarks", "-foptimization"))]


def passes_that_fired(remarks: str) -> set[str]:
    names = re.findall(r"^--- !Passed\nPass: +(\S+)", remarks, re.MULTILINE)
    return {VECTORISERS.get(name, name) for name in names}


def whole(rng: random.Random) -> Pipeline:
    return Opt(rng.choice(["sysu-opt", "sysu-opt<whole-program>"]))


def in_context(rng: random.Random, names: list[str]) -> Pipeline:
    passes = [known_passes().get(name, name) for name in names]
    before = [rng.choice(PREPARATIONS)] if rng.random() < 0.9 else []
    after = [EXPLOITATION] if rng.random() < 0.3 else []
    return Opt(",".join([*before, *passes, "verify", *after]))


def alone(rng: random.Random, names: list[str]) -> Pipeline:
    return in_context(rng, [rng.choice(names)])


def partial(rng: random.Random, fired: set[str]) -> Pipeline:
    """One pass, a shuffled order, or Clang. Prefers the passes that have fired already."""
    everything = sorted(known_passes())
    likely = sorted(fired & set(everything)) or everything
    draw = rng.random()
    if draw < 0.3:
        return alone(rng, likely if rng.random() < 0.8 else everything)
    if draw < 0.8:
        names = rng.choices(likely, k=8) + rng.sample(everything, k=8)
        return in_context(rng, rng.sample(names, k=len(names)))
    return Clang(rng.choice(["-O2", "-O3"]))
