"""Damages a JSON tree in seeded ways, and fails if a command crashes on any of them.

mutate_tree.py TREE SCRATCH COUNT COMMAND... runs COMMAND with SCRATCH as its last argument.
"""

import json
import random
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Node = dict[str, Any]
NOT_DAMAGED = ("id", "loc", "range")


def nodes(node: Node) -> Iterator[Node]:
    yield node
    for child in node.get("inner", []) + node.get("array_filler", []):
        yield from nodes(child)


def main() -> None:
    source, scratch, count, *command = sys.argv[1:]
    tree = json.loads(Path(source).read_text())
    members = [(node, key) for node in nodes(tree) for key in node if key not in NOT_DAMAGED]
    values = defaultdict(list)
    for node, key in members:
        values[key].append(json.dumps(node[key]))

    chance, crashes = random.Random(1), 0
    for _ in range(int(count)):
        node, key = chance.choice(members)
        original = node.pop(key)
        if chance.random() < 0.85:
            node[key] = json.loads(chance.choice(values[key]))
        Path(scratch).write_text(json.dumps(tree))
        result = subprocess.run([*command, scratch], capture_output=True, timeout=60, check=False)
        if result.returncode not in (0, 1):
            crashes += 1
            print(f"{node.get('id')} {key}: {original!s:.70} -> {node.get(key)!s:.70}")
        node[key] = original
    sys.exit(crashes > 0)


if __name__ == "__main__":
    main()
