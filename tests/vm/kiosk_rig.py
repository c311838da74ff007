"""The kiosk as a systemd service, installed by the commands of its guide."""

import functools
import json
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any, Iterator

import pytest

import console
from guest import run, wait_until
from screen import GAME

SOURCE = Path(__file__).resolve().parents[2]
CONFIG = Path("/etc/tearless/kiosk.ini")
STATE = Path("/var/lib/tearless")
CGROUP = Path("/sys/fs/cgroup/system.slice/tearless.service")
DROP_IN = Path("/run/systemd/system/tearless.service.d/test.conf")
PROGRAMS = Path("/usr/local/bin")


def run_slowly(*command: str | Path, folder: str = "/") -> None:
    """For what can take minutes on a busy machine."""
    subprocess.run(command, check=True, cwd=folder, timeout=1200)


@functools.cache
def install(build: Path) -> None:
    """The guide's first block needs the network, and makes what `build` already is."""
    commands = re.findall(r"```sh\n(.*?)```", (SOURCE / "docs/kiosk.md").read_text(), re.DOTALL)[1]
    run("ln", "-sfn", build, "/root/build")
    run_slowly("sh", "-exc", commands, folder="/root")
    shutil.copy(build / GAME, PROGRAMS)
    # In place of ldconfig, which would read each library of the machine outside.
    run("ln", "-sf", *Path("/usr/local").glob("lib*/**/libtearless*.so.*"), "/usr/lib")


def game(name: str, keys: str = "", first: str = "") -> str:
    """The section of a game that runs these shell commands, and then the display tests' game. What
    they print is in its state folder, as `log`."""
    script = PROGRAMS / f"game-{name}"
    script.write_text("#!/bin/bash\n[ -w ~ ] && exec >>~/log 2>&1\n"
                      f'{first}\nexec display-game "$@"\n')
    script.chmod(0o755)
    return f"[game {name}]\ncommand = {script.name}\n{keys}\n"


def log_of(name: str) -> str:
    path = STATE / "games" / name / "log"
    return path.read_text() if path.exists() else ""


def ctl(*words: str) -> str:
    return run("tearless", "ctl", *words)


def refusal(*words: str, **popen_options: Any) -> str:
    done = subprocess.run(["tearless", "ctl", *words], capture_output=True, text=True,
                          **popen_options)
    assert done.returncode == 1, done.stdout
    return str(done.stderr)


def status() -> dict[str, Any]:
    """Empty while there is no daemon."""
    done = subprocess.run(["tearless", "ctl", "status", "--json"], capture_output=True)
    return dict(json.loads(done.stdout or "{}"))


def wait_for(not_pid: int = -1, **expected: object) -> dict[str, Any]:
    """Waits for a status with these values, and returns it."""
    seen: dict[str, Any] = {}

    def matches() -> bool:
        nonlocal seen
        seen = status()
        return bool(seen) and seen["pid"] != not_pid and all(
            seen[name] == value for name, value in expected.items())

    try:
        wait_until(matches, f"the status has {expected}")
    except AssertionError:
        print("the last status:", seen)
        raise
    return seen


def unit(name: str) -> str:
    return run("systemctl", "show", "--value", "--property", name, "tearless").strip()


def processes() -> set[int]:
    return {int(pid) for path in CGROUP.rglob("cgroup.procs") for pid in path.read_text().split()}


def is_alive(pid: int) -> bool:
    return Path(f"/proc/{pid}").exists()


def proc_status(pid: int) -> dict[str, str]:
    return dict(re.findall(r"(\w+):[ \t]*(.*)", Path(f"/proc/{pid}/status").read_text()))


def journal() -> str:
    """Of this start of the service."""
    return run("journalctl", "-o", "cat", f"_SYSTEMD_INVOCATION_ID={unit('InvocationID')}")


def serve(config: str, service: str = "") -> dict[str, Any]:
    """Starts the service afresh, with these lines added to its unit, and waits for a game."""
    CONFIG.write_text(config)
    if service != (DROP_IN.read_text().removeprefix("[Service]\n") if DROP_IN.exists() else ""):
        DROP_IN.parent.mkdir(parents=True, exist_ok=True)
        DROP_IN.write_text(f"[Service]\n{service}")
        run("systemctl", "daemon-reload")
    run("systemctl", "restart", "tearless")
    return wait_for(state="running")


@pytest.fixture
def installed(build: Path) -> Iterator[None]:
    try:
        install(build)
        yield
    finally:
        run("systemctl", "stop", "tearless")
        print(run("journalctl", "-o", "short-monotonic", "-n", "40", "-u", "tearless"))
        shutil.rmtree(STATE / "games", ignore_errors=True)
        for lock in (STATE / "lock", Path("/run/tearless/control.locked")):
            lock.unlink(missing_ok=True)
        console.reset()
