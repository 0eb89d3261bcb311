"""same_offsets.py TRACE SYMBOLS: both put each variable, whose name is unique, at one offset."""

import re
import sys
from pathlib import Path

trace, symbols = (Path(name).read_text() for name in sys.argv[1:])
traced = {name: offset for offset, name in re.findall(r"^ +\+(\d+) +(\w+)", trace, re.M)}
listed = dict(re.findall(r"^\d+ +(\w+) .* frame +\S+ +(\d+) ", symbols, re.M))
if not traced or traced != listed:
    sys.exit(f"the trace has {traced}\nthe tables have {listed}")
