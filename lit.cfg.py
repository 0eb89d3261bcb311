"""The regression suites: `lit test`, `lit .` or `lit FILE`. They write only in the build folder."""

import os
import runpy
import shutil
from pathlib import Path

import lit.formats

root = Path(__file__).resolve().parent
build = Path(os.environ.get("SYSU_BUILD", root / "build")).resolve()
if not (build / "llvm-bin.txt").exists():
    lit_config.fatal(f"nothing is built in {build}; run utils/test, or set SYSU_BUILD")
llvm_bin = (build / "llvm-bin.txt").read_text()

config.name = "sysu"
config.test_format = lit.formats.ShTest(execute_external=False)
config.test_source_root = str(root)
config.test_exec_root = str(build / "lit")
config.excludes = [entry.name for entry in root.iterdir() if entry.name != "test"]
runpy.run_path(str(root / "utils/sysu_lit.py"))["configure"](config, build, llvm_bin)
config.substitutions.append(("%root", str(root)))
config.environment["SYSU_BUILD"] = str(build)

# In a sanitised build a plugin loads the sanitizer's runtime after its host has started, and LLVM,
# which is not instrumented, fills arenas that our copy of its allocator would have poisoned.
# Our own crash report is tested, so the signal is left to it.
if (build / "bin/fuzz-parser").exists():
    config.available_features.add("sanitised")
    config.environment["ASAN_OPTIONS"] = (
        "verify_asan_link_order=0:allow_user_poisoning=0:handle_segv=0"
    )

# A miscompiled program may never end. lit needs psutil to stop one.
if lit_config.maxIndividualTestTimeIsSupported[0] and not lit_config.maxIndividualTestTime:
    lit_config.maxIndividualTestTime = 0 if "corpus" in lit_config.params else 600

if corpus := lit_config.params.get("corpus"):
    config.available_features.add("corpus")
    config.substitutions.append(("%corpus", str(Path(corpus).resolve())))

# For `REQUIRES:`. A test that needs a tool which is missing is skipped.
for tool in ["chromium", "cmake", "csmith", "dot", "gcc", "gdb", "make"]:
    if shutil.which(tool):
        config.available_features.add(tool)
for arch in ["aarch64", "riscv64"]:
    triple = f"{arch}-linux-gnu"
    tools = [f"qemu-{arch}", f"{triple}-gcc"]
    if all(map(shutil.which, tools)) and Path(f"/usr/{triple}/lib/crt1.o").exists():
        config.available_features.add(f"qemu-{arch}")
config.available_features.add(os.uname().machine)
