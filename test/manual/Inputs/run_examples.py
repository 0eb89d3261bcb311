"""run_examples.py EXAMPLES PAGE: runs the `console` blocks of a page in a copy of EXAMPLES.

Each line that starts with `$` is a command. The lines after it are all that it prints, on both
streams, where `...` stands for any lines. It must succeed unless they show an error.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path


def matches(expected, printed):
    lines = expected.splitlines()
    pattern = "".join(r"(?:.*\n)*" if line == "..." else re.escape(line) + r"\n" for line in lines)
    return re.fullmatch(pattern, printed)


examples, page = sys.argv[1:]
consoles = "".join(re.findall(r"^```console\n(.*?)^```", Path(page).read_text(), re.M | re.S))
steps = [step.split("\n", 1) for step in re.split(r"^\$ ", consoles, flags=re.M)[1:]]
failed = not steps
with tempfile.TemporaryDirectory() as folder:
    shutil.copytree(examples, folder, dirs_exist_ok=True)
    for command, expected in steps:
        ran = subprocess.run(f"({command}) 2>&1", shell=True, cwd=folder, stdout=subprocess.PIPE)
        printed = ran.stdout.decode()
        if not matches(expected, printed) or (ran.returncode != 0) != ("error:" in expected):
            print(f"$ {command}\nexited with {ran.returncode} and printed:\n{printed}")
            print(f"but the page has:\n{expected}")
            failed = True
sys.exit(failed)
