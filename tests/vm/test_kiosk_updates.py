"""ctl deploy in the service's sandbox: with a visitor, and on a disk that is full."""

import contextlib
import shutil
from pathlib import Path

import pytest

from guest import host, run, wait_until
from kiosk_rig import CONFIG, STATE, ctl, game, installed, log_of, refusal, serve, status, wait_for

pytestmark = [pytest.mark.machine("systemd"), pytest.mark.usefixtures("installed"),
              pytest.mark.full]


def release(name, first=""):
    """In a /tmp that the service does not see."""
    folder = Path("/tmp", name)
    folder.mkdir()
    (folder / "VERSION").write_text(name)
    (folder / "game-a").write_text(f"#!/bin/bash\nexec >>~/log 2>&1\n{first}\nexec display-game\n")
    (folder / "game-a").chmod(0o755)
    return folder


def runs(name):
    wait_until(lambda: status()["version"].startswith(name), f"{name} is current")
    return wait_for(state="running")


def test_a_deploy_waits_for_the_visitor_and_a_full_disk_stops_no_way_back():
    with contextlib.ExitStack() as undo:
        run("mount", "-t", "tmpfs", "-o", "size=6M,mode=755", "small", STATE)
        undo.callback(run, "umount", "--lazy", STATE)
        games = game("a", "start_time = 2 min")
        pid = serve("[kiosk]\nidle = 1h\n" + games)["pid"]
        host("key", "a")
        wait_until(lambda: "down 30" in log_of("a"), "the game is being played")
        assert "when its visitor has left" in ctl("deploy", "a", str(release("one")))
        assert wait_for(version="installed")["pid"] == pid
        CONFIG.write_text("[kiosk]\nidle = 1s\n" + games)
        ctl("reload")
        runs("one")

        big = release("big")
        (big / "film").write_bytes(bytes(3 << 20))
        assert "No space left on device. Make room" in refusal("deploy", "a", str(big))
        ctl("deploy", "a", str(release("two", "[ -e ~/break ] && exit 1")), "--now")
        runs("two")
        (STATE / "games/a/break").touch()
        with contextlib.suppress(OSError), open("/dev/zero", "rb") as zeros:
            with open(STATE / "filler", "wb", buffering=0) as filler:
                shutil.copyfileobj(zeros, filler)
        ctl("restart")
        runs("one")
        wait_until(lambda: not list(STATE.glob("versions/a/two-*")), "the bad version is removed")
        run("systemctl", "restart", "tearless")
        assert wait_for(state="running")["version"].startswith("one")
