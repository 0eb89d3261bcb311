"""The regression suites: `lit test`, `lit .` or `lit FILE`. They write only in the build folder."""

import os
import shutil
import sys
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
config.suffixes = [".c", ".cpp", ".sy", ".ll", ".test"]
config.excludes = [entry.name for entry in root.iterdir() if entry.name != "test"]
config.environment["PATH"] = os.pathsep.join([str(build / "bin"), llvm_bin, os.environ["PATH"]])
config.environment["LD_LIBRARY_PATH"] = str(build / "lib")
config.substitutions += [
    ("%sysu-opt", f"opt -load-pass-plugin={build}/lib/libSysuOpt.so"),
    ("%lib", str(build / "lib")),
    ("%root", str(root)),
    ("%python", sys.executable),
]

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
