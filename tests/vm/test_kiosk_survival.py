"""What the service lives through: deaths, a bad disk, an upgrade."""

import os
import random
import re
import shutil
import signal
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from guest import run, wait_until
from kiosk_rig import (CGROUP, PROGRAMS, STATE, ctl, game, installed, is_alive, proc_status,
                       processes, serve, status, unit, wait_for)

pytestmark = [pytest.mark.machine("systemd"), pytest.mark.usefixtures("installed")]


def restart_game():
    pid = status()["pid"]
    os.kill(pid, signal.SIGKILL)
    return wait_for(state="running", not_pid=pid)


def kill_daemon():
    daemon = int(unit("MainPID"))
    os.kill(daemon, signal.SIGKILL)
    wait_until(lambda: not is_alive(daemon), "the daemon is gone")


def test_after_a_kill_of_the_daemon_all_comes_back_and_no_orphan_stays(vkms):
    serve(game("a", first="(trap '' TERM HUP; setsid sleep 1000 &)"))
    before = processes()
    assert "sleep" in [proc_status(pid)["Name"] for pid in before]
    kill_daemon()
    pid = wait_for(state="running")["pid"]
    assert not any(map(is_alive, before))
    assert "/tearless.service/game-" in Path(f"/proc/{pid}/cgroup").read_text()
    wait_until(vkms.shows_game, "the game is seen")


@pytest.mark.full
def test_the_cgroup_of_a_game_whose_keeper_was_killed_does_not_stay():
    pid = serve(game("a"))["pid"]
    (folder,) = CGROUP.glob("game-*")
    os.kill(int(proc_status(pid)["PPid"]), signal.SIGKILL)
    wait_for(state="running", not_pid=pid)
    restart_game()
    assert not folder.exists()


def wait_for_next_game(old):
    """Looks in /proc first, as each `ctl status` takes the emulator's time from the game."""
    def has_buffers():
        with suppress(OSError):
            return any("tearless-frames" in Path(f"/proc/{pid}/maps").read_text()
                       for procs in CGROUP.glob("game-*/cgroup.procs")
                       for pid in procs.read_text().split())

    wait_until(lambda: not is_alive(old) and has_buffers(), "another game has its buffers")
    return wait_for(state="running", not_pid=old)["pid"]


def footprint(pid):
    return len(os.listdir(f"/proc/{pid}/fd")), int(proc_status(pid)["RssAnon"].split()[0])


@pytest.mark.full
def test_a_hundred_deaths_of_the_game_never_show_the_console_and_leave_nothing(start, vkms):
    pid = serve("[kiosk]\nhealthy = 0\n[game a]\ncommand = display-game\nhang_time = 0.4\n"
                "environment = GAME_SMALL=1\n[display]\nmode = 640x480")["pid"]
    daemon = int(unit("MainPID"))
    wait_until(vkms.shows_game, "the game is seen")
    watcher = start("tests/vm/kms-watch", vkms.card, 3600)
    signals = [signal.SIGKILL, signal.SIGSEGV, signal.SIGSTOP] * 35
    random.Random(1).shuffle(signals)
    footprints = []
    for number in signals:
        with suppress(ProcessLookupError):  # a busy machine may have made it seem hung already
            os.kill(pid, number)
        pid = wait_for_next_game(pid)
        footprints.append(footprint(daemon))

    assert watcher.running
    watcher.stop()
    assert re.search(r"flips=[1-9].* console=0$", watcher.output)
    ended = status()
    assert ended["restarts"] >= len(signals) and ended["exits"]["hang"] >= 30
    assert int(unit("MainPID")) == daemon
    files, kilobytes = min(footprints[5:15])
    later_files, later_kilobytes = min(footprints[-10:])
    assert later_files <= files and later_kilobytes <= kilobytes + 64, footprints


def wait_until_fed_twice():
    for _ in range(2):
        last = unit("WatchdogTimestampMonotonic")
        wait_until(lambda: unit("WatchdogTimestampMonotonic") != last, "the watchdog is fed")


@pytest.mark.full
def test_the_watchdog_is_fed_with_the_screen_off_or_absent_and_ends_a_frozen_daemon(vkms):
    assert unit("WatchdogUSec") != "0"
    vkms.plug(False)
    pid = serve(game("a"), "WatchdogSec=6")["pid"]
    daemon = int(unit("MainPID"))
    assert not status()["monitor"]
    wait_until_fed_twice()
    vkms.plug(True)
    wait_until(vkms.shows_game, "the monitor is lit")
    ctl("blank")
    wait_until(lambda: (vkms.connector / "dpms").read_text() == "Off\n", "the monitor is off")
    wait_until_fed_twice()
    assert int(unit("MainPID")) == daemon

    os.kill(daemon, signal.SIGSTOP)
    wait_until(lambda: not is_alive(daemon), "systemd ends it")
    wait_for(state="running", not_pid=pid)
    wait_until(vkms.shows_game, "the game is seen")


@pytest.fixture
def undo():
    with ExitStack() as stack:
        yield stack


def assert_it_runs_and_keeps_a_lock():
    restart_game()
    ctl("lock", "kept")
    kill_daemon()
    wait_for(state="locked", lock_text="kept")
    ctl("unlock")
    wait_for(state="running")


@pytest.mark.full
def test_it_starts_and_runs_on_a_read_only_root(undo):
    """By parts, as the root itself cannot be remounted while the tests write to it."""
    serve(game("a"))
    run("systemctl", "stop", "tearless")
    shutil.rmtree(STATE / "games")
    for folder in ("/etc", "/tmp", "/usr", "/var"):
        run("mount", "--rbind", "-o", "ro", folder, folder)
        undo.callback(run, "sh", "-c", f"mount --make-rslave {folder} && umount --lazy {folder}")
    run("systemctl", "start", "tearless")
    wait_for(state="running")
    assert_it_runs_and_keeps_a_lock()
    assert not list(STATE.iterdir())


@pytest.mark.full
def test_a_full_disk_a_blocked_log_and_a_flood_do_not_stall_it(undo):
    run("mount", "-t", "tmpfs", "-o", "size=4k,nr_inodes=2,mode=755", "full", STATE)
    undo.callback(run, "umount", "--lazy", STATE)
    (STATE / "metrics").write_text("old")
    serve(f"[kiosk]\nmetrics_file = {STATE}/metrics\n"
          + game("a", "arguments = --scene dot", "nice yes flood &"))
    assert_it_runs_and_keeps_a_lock()
    assert (STATE / "metrics").read_text() == "old"

    journald = int(run("systemctl", "show", "--value", "-p", "MainPID", "systemd-journald"))
    os.kill(journald, signal.SIGSTOP)
    undo.callback(os.kill, journald, signal.SIGCONT)
    # More than the journal's socket holds.
    run("sh", "-c", f"yes | timeout 2 head -c 20M >/proc/{unit('MainPID')}/fd/2; true")
    frames = restart_game()["frames"]
    wait_until(lambda: status()["frames"] > frames + 10, "frames come")


def replace(path, content):
    """As a package manager does."""
    new = path.with_name("new")
    new.write_bytes(content)
    new.chmod(0o755)
    new.rename(path)


@pytest.mark.full
def test_games_and_the_launcher_still_start_while_the_files_are_upgraded(undo):
    serve("[kiosk]\nattract = a\n" + game("a") + game("b"))
    keeper = next(Path("/usr/local").rglob("game-keeper"))
    library = next(Path("/usr/local").glob("lib*/**/libtearless.so")).resolve()
    for path in (PROGRAMS / "tearless", PROGRAMS / "display-game", library):
        replace(path, path.read_bytes())
    # One of another version might not understand this daemon at all.
    undo.callback(replace, keeper, keeper.read_bytes())
    replace(keeper, Path("/bin/false").read_bytes())
    assert "(deleted)" in os.readlink(f"/proc/{unit('MainPID')}/exe")

    assert "(deleted)" not in os.readlink(f"/proc/{restart_game()['pid']}/exe")
    for name in ("b", "launcher"):
        ctl("run", name)
        wait_for(state="running", game=name)
    undo.close()
    run("systemctl", "restart", "tearless")
    wait_for(state="running", game="a")
