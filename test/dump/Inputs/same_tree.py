"""Compares one of our tree dumps with Clang's: same_tree.py CLANG_DUMP OUR_DUMP.

Both are JSON, or both are text. Addresses need only correspond. Implicit nodes, comments and
positions in buffers that the preprocessor makes up do not count. Exits with 1 at the first
difference.
"""

import json
import re
import sys
from collections.abc import Callable, Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any

MADE_UP = ("<built-in>", "<command line>", "<scratch space>")
ADDRESS = re.compile(r"\b0x[0-9a-f]+\b")
PLACE = re.compile(r"\b(?:col|line:(\d+)):(\d+)|(<[a-z -]+>|[^\s<>,'()]+):(\d+):(\d+)(?![\d)])")
LEFT_OUT = re.compile(r"\w+Decl [^']* implicit |\w+Attr [^\"]* Implicit|FullComment ")


def renumberer() -> Callable[[str], str]:
    numbers: dict[str, int] = {}
    return lambda address: f"#{numbers.setdefault(address, len(numbers))}"


def json_facts(text: str) -> Iterator[str]:
    last: dict[str, Any] = {}
    renumber = renumberer()

    def complete(node: dict[str, Any]) -> dict[str, Any]:
        """Objects close in the order of the file, and a location holds no other."""
        if "tokLen" in node:
            for key in ("file", "line"):
                last[key] = node.setdefault(key, last.get(key))
            if node["file"] in MADE_UP:
                return {"file": node["file"], "tokLen": node["tokLen"]}
        return node

    def facts(node: Any, path: str) -> Iterator[str]:
        if isinstance(node, list):
            for child in node:
                implicit = child.get("implicit") or child.get("isImplicit")
                if not implicit and child.get("kind") != "FullComment":
                    yield from facts(child, path)
        elif isinstance(node, dict) and node:
            kind = node.get("kind", "")
            line = node.get("range", {}).get("begin", {}).get("line")
            here = f"{kind} (line {line})" if line else f"{path} {kind}".strip()
            for key in sorted(node):
                if key != "id" or not kind.endswith("Type"):
                    yield from facts(node[key], f"{here}.{key}")
        elif isinstance(node, str) and ADDRESS.fullmatch(node):
            yield f"{path} = {renumber(node)}"
        else:
            yield f"{path} = {node!r}"

    return facts(json.loads(text, object_hook=complete), "")


def text_facts(text: str) -> Iterator[str]:
    file, line, hidden_below = "", "", None
    renumber = renumberer()

    def complete(place: re.Match[str]) -> str:
        nonlocal file, line
        file, line = place[3] or file, place[1] or place[4] or line
        return file if file in MADE_UP else f"{file}:{line}:{place[2] or place[5]}"

    for row in text.splitlines():
        node = row.lstrip("|`- ")
        depth = (len(row) - len(node)) // 2
        node = PLACE.sub(complete, node)
        if hidden_below is not None and depth > hidden_below:
            continue
        hidden_below = depth if LEFT_OUT.match(node) else None
        if hidden_below is None:
            node = re.sub(r"^(\w+Type) 0x\w+", r"\1", node)
            yield f"{depth} {ADDRESS.sub(lambda address: renumber(address[0]), node)}"


def main() -> None:
    clang, ours = (Path(name).read_text(errors="replace") for name in sys.argv[1:])
    facts = json_facts if clang.startswith("{") else text_facts
    for expected, found in zip_longest(facts(clang), facts(ours)):
        if expected != found:
            sys.exit(f"Clang: {expected}\nours:  {found}")


if __name__ == "__main__":
    sys.setrecursionlimit(20000)
    main()
