"""agree.py accept|refuse PROGRAMS SCRATCH: each line of PROGRAMS is a program of its own, which
both Clang and sysu-parse must accept, or both refuse."""

import os
import re
import subprocess
import sys
from pathlib import Path

verdict, programs, scratch = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
scratch.mkdir(parents=True, exist_ok=True)
files = {}
for number, line in enumerate(programs.read_text().splitlines(), 1):
    if line and not line.startswith("//"):
        path = scratch / f"line{number}.c"
        path.write_text(line + "\n")
        files[str(path)] = line

clang = [os.environ.get("CLANG", "clang"), "-cc1", "-fsyntax-only", "-fno-builtin", *files]
messages = subprocess.run(clang, capture_output=True, text=True).stderr
refused_by_clang = set(re.findall(r"^(.*):\d+:\d+: (?:fatal )?error: ", messages, re.M))

wrong = 0
for path, line in files.items():
    ours = subprocess.run(["sysu-parse", "-fsyntax-only", path], capture_output=True, text=True)
    clang_agrees = (path in refused_by_clang) == (verdict == "refuse")
    if ours.returncode != (verdict == "refuse") or not clang_agrees:
        wrong += 1
        who = "sysu-parse" if clang_agrees else "Clang"
        print(f"{who} does not {verdict} (our exit code is {ours.returncode}): {line}")
        print(*ours.stderr.splitlines()[:1])
print(f"{len(files) - wrong} of {len(files)} programs")
sys.exit(wrong > 0 or not files)
