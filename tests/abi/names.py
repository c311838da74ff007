"""Prints each name of the public headers, with all that a game's source may rely on.

abidiff sees only what is exported. This also has inline functions, macros, enums that no function
takes, and the names of fields.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent


def output(*command: str | Path, given: str = "") -> str:
    return subprocess.run(command, input=given, text=True, check=True, stdout=subprocess.PIPE).stdout


def may_grow(name: str) -> bool:
    pattern = re.search(r"\[suppress_type\]\s*name_regexp = (.*)", (HERE / "growable").read_text())
    return bool(pattern and re.match(pattern[1], name))


def say(text: str, number: str = "") -> str:
    return f'printf("{text} %ld\\n", (long){number});' if number else f'puts("{text}");'


def statements(node: Any) -> Iterator[str]:
    kind, name, members = node["kind"], node.get("name", ""), node.get("inner", [])
    if kind == "EnumDecl":
        for member in members:
            if member.get("name", "").startswith("TL_"):
                yield say(f"constant {member['name']}", member["name"])
    elif not name.startswith("tl_"):
        return
    elif kind in ("FunctionDecl", "TypedefDecl"):
        yield say(f"{'type' if kind == 'TypedefDecl' else 'function'} {name} {node['type']['qualType']}")
    elif kind == "RecordDecl" and node.get("completeDefinition"):
        if not may_grow(name):
            yield say(f"size {name}", f"sizeof({name})")
        for field in members:
            if field["kind"] == "FieldDecl" and field["name"] not in ("reserved", "inner"):
                yield say(f"field {name}.{field['name']} {field['type']['qualType']} at",
                          f"offsetof({name}, {field['name']})")


def names(include: Path) -> set[str]:
    headers = "".join(f"#include <tearless/{path.name}>\n" for path in include.glob("tearless/*.h"))
    clang = ["clang", "-std=c11", f"-I{include}", "-x", "c", "-"]
    tree = json.loads(output(*clang, "-fsyntax-only", "-Xclang", "-ast-dump=json", given=headers))
    body = "\n".join(line for node in tree["inner"] for line in statements(node))
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "names")
        output(*clang, "-o", program, given=f"{headers}#include <stdio.h>\nint main(void) {{{body}}}")
        lines = output(program).splitlines()
    macros = re.findall(r"#define (TL_.*)", output(*clang, "-E", "-dM", given=headers))
    return {*lines, *(f"macro {macro}" for macro in macros)}


if __name__ == "__main__":
    print("\n".join(sorted(names(Path(sys.argv[1])))))
