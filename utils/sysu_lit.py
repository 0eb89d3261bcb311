"""Sets up a lit suite to use sysu's tools. In a suite's lit.cfg.py:

sys.path.append("PREFIX/share/sysu")
import sysu_lit
sysu_lit.configure(config, "PREFIX")
"""

import os
import sys
from pathlib import Path
from typing import Any


def configure(config: Any, prefix: str | Path, llvm_bin: str | None = None) -> None:
    """`prefix` is where sysu is installed; a build folder needs `llvm_bin` too."""
    root = Path(prefix).resolve()
    llvm_bin = llvm_bin or (root / "share/sysu/llvm-bin.txt").read_text()
    config.suffixes = [".c", ".cpp", ".sy", ".ll", ".test"]
    # conda-forge keeps FileCheck and its kin apart.
    test_tools = Path(llvm_bin).with_name("libexec") / "llvm"
    folders = [root / "bin", llvm_bin, test_tools, os.environ["PATH"]]
    config.environment["PATH"] = os.pathsep.join(map(str, folders))
    config.environment["LD_LIBRARY_PATH"] = str(root / "lib")
    config.substitutions += [
        ("%sysu-opt", f"opt -load-pass-plugin={root}/lib/libSysuOpt.so"),
        ("%lib", str(root / "lib")),
        ("%python", sys.executable),
    ]
