"""same_tokens.py ARGUMENTS...: fails unless sysu-lex and Clang print the same token dump."""

import difflib
import re
import subprocess
import sys


def blurred(dump: bytes) -> list[str]:
    """The records, without positions in the two buffers that no user can see."""
    dump = re.sub(rb"(<built-in>|<scratch space>):\d+:\d+", rb"\1", dump)
    return dump.decode(errors="backslashreplace").split("\n")


def run(command: list[str]) -> subprocess.CompletedProcess[bytes]:
    result = subprocess.run(command, capture_output=True, check=False)
    if result.returncode:
        errors = [line for line in blurred(result.stderr) if "error: " in line]
        sys.exit("\n".join([f"{command[0]} failed", *errors]))
    return result


arguments = ["-w", *sys.argv[1:]]
theirs = blurred(run(["clang", "-fsyntax-only", "-Xclang", "-dump-tokens", *arguments]).stderr)
ours = blurred(run(["sysu-lex", *arguments]).stdout)
if ours != theirs:
    sys.exit("\n".join(list(difflib.unified_diff(theirs, ours, "clang", "sysu", lineterm=""))[:60]))
