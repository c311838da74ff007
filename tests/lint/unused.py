"""unused.py BUILD: names each function or variable that the product defines and never uses.

The compiler sees to those that are static. BUILD is not optimised, so that no call is inlined away.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

FOUND_FROM_OUTSIDE = r"tl_|main$|tearless_window_open$"  # the last by dlsym


def faults(build: Path) -> list[str]:
    commands = json.loads((build / "compile_commands.json").read_text())
    objects = [entry["output"] for entry in commands
               if not entry["output"].startswith("tests/") and entry["output"].endswith(".o")]

    def listing(*command: str) -> str:
        return subprocess.run([*command, *objects], cwd=build, text=True, check=True,
                              stdout=subprocess.PIPE).stdout

    used = set(re.findall(r" R_\w+ +(\w+)", listing("objdump", "--reloc")))
    defined = re.findall(r"^(\S+):\w+ [TDRB] (\w+)$", listing("nm", "-A"), re.MULTILINE)
    return [f"{file}: nothing but a test uses {name}." for file, name in defined
            if name not in used and not re.match(FOUND_FROM_OUTSIDE, name)]


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]))) or None)
