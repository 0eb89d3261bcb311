"""The regression suites: `lit test`, `lit .` or `lit FILE`. They write only under the build folder."""

import os
import sys
from pathlib import Path

import lit.formats

root = Path(__file__).resolve().parent
build = Path(os.environ.get("SYSU_BUILD", root / "build")).resolve()
llvm_bin = (build / "llvm-bin.txt").read_text()

config.name = "sysu"
config.test_format = lit.formats.ShTest(execute_external=False)
config.test_source_root = str(root)
config.test_exec_root = str(build / "lit")
config.suffixes = [".c", ".cpp", ".sy", ".ll", ".test"]
config.excludes = ["Inputs", *(entry.name for entry in root.iterdir() if entry.name != "test")]
config.environment["PATH"] = os.pathsep.join([str(build / "bin"), llvm_bin, os.environ["PATH"]])
config.environment["LD_LIBRARY_PATH"] = str(build / "lib")
config.substitutions += [
    ("%sysu-opt", f"opt -load-pass-plugin={build}/lib/libSysuOpt.so"),
    ("%lib", str(build / "lib")),
    ("%root", str(root)),
    ("%python", sys.executable),
]
