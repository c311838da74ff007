"""The service: how it is installed, what a game may do in it, and who may command it."""

import grp
import os
import pwd
import re
import socket
from pathlib import Path

import pytest

import console
from guest import end_with, host, run, wait_until
from kiosk_rig import (CGROUP, CONFIG, STATE, ctl, game, installed, is_alive, journal,
                       log_of, proc_status, processes, refusal, serve, status, unit, wait_for)

pytestmark = [pytest.mark.machine("systemd"), pytest.mark.usefixtures("installed")]


def open_files(pid):
    return [os.readlink(fd) for fd in Path(f"/proc/{pid}/fd").iterdir()]


def test_the_guides_commands_give_a_service_whose_game_has_no_rights_and_no_devices(vkms):
    """It comes first, and so finds the machine as the guide leaves it."""
    pid = wait_for(state="running", game="starfield", monitor=True)["pid"]
    wait_until(lambda: int(vkms.watch(0)["colours"]) > 8 and vkms.shows_game(), "the game is seen")
    assert Path("/etc/systemd/system/multi-user.target.wants/tearless.service").exists()
    assert console.active() == 7

    rights = proc_status(pid)
    assert set(rights["Uid"].split()) == {str(pwd.getpwnam("tearless").pw_uid)}
    assert rights["Groups"].split() == [str(grp.getgrnam("audio").gr_gid)]
    assert not int(rights["CapPrm"], 16)
    assert rights["NoNewPrivs"] == "1"
    assert {path for path in open_files(pid) if path.startswith("/dev/")} == {"/dev/null"}
    assert "/tearless.service/game-" in Path(f"/proc/{pid}/cgroup").read_text()

    daemon = int(unit("MainPID"))
    assert vkms.card in open_files(daemon)
    assert int(proc_status(daemon)["CapBnd"], 16).bit_count() == 6
    ports = "".join(Path("/proc/net", kind).read_text() for kind in ("tcp", "tcp6", "udp", "udp6"))
    assert not set(re.findall(r"socket:\[(\d+)", str(open_files(daemon)))) & set(ports.split())


def test_root_and_the_group_give_commands_but_not_other_users_or_a_game(player):
    serve("[kiosk]\ngroup = tearless-control\n"
          + game("plain", first="tearless ctl lock; echo plain $?")
          + "hidden = yes\n"
          + game("member", "groups = tearless-control", "tearless ctl lock; echo member $?"))
    assert "a game may not give the daemon commands.\nmember 1" in log_of("member")
    ctl("run", "plain")
    wait_until(lambda: "plain 1" in log_of("plain"), "the game is refused")
    assert "Permission denied" in refusal("lock", user=player, group=player, extra_groups=[])
    assert not status()["locked"]
    run("setpriv", "--reuid", player, "--regid", player, "--groups", "tearless-control",
        "tearless", "ctl", "lock")
    assert status()["locked"]


PROBE = """
try() { if (eval "$2") 2>/dev/null; then echo "can $1"; fi; }
try save ': >~/save'
try tmp ': >/tmp/$$'
try var-tmp ': >/var/tmp/$$'
try card ': </dev/dri/card0'
try keys ': </dev/input/event0'
try terminal ': </dev/tty7'
try serial ': <>/dev/coin-acceptor'
try sound ': <>/dev/snd/controlC0'
try network ': <>/dev/tcp/127.0.0.1/%d'
"""


@pytest.mark.full
def test_a_game_has_the_devices_and_the_network_that_it_was_given_and_no_more():
    os.mknod("/dev/coin-acceptor", 0o020600, os.stat("/dev/zero").st_rdev)
    os.chown("/dev/coin-acceptor", 0, grp.getgrnam("dialout").gr_gid)
    os.chmod("/dev/coin-acceptor", 0o660)
    run("modprobe", "snd-aloop")
    run("udevadm", "settle")
    with socket.create_server(("127.0.0.1", 0)) as server:
        probe = PROBE % server.getsockname()[1]
        serve("[kiosk]\nlauncher = no\n" + game("bare", "sound = no", probe) + game(
            "rich", "network = yes\ndevices = /dev/coin-acceptor /dev/dri/card0",
            probe))
        ctl("run", "rich")
        wait_for(state="running", game="rich")
    assert re.findall(r"can (\S+)", log_of("bare")) == ["save", "tmp"]
    assert re.findall(r"can (\S+)", log_of("rich")) == ["save", "tmp", "serial", "sound", "network"]


@pytest.mark.full
def test_the_kernel_ends_a_game_that_passes_its_memory_limit_and_the_daemon_stays():
    leak = "(until [ -e ~/leak ]; do sleep 0.2; done; rm ~/leak; exec tail /dev/zero) &"
    pid = serve(game("leaky", "memory = 48M", leak))["pid"]
    daemon, (folder,) = unit("MainPID"), CGROUP.glob("game-*")
    assert int((folder / "memory.max").read_text()) == 48 << 20
    (STATE / "games/leaky/leak").touch()
    assert wait_for(state="running", not_pid=pid)["last_exit"]["cause"] == "memory"
    assert "oom_kill 0" not in (CGROUP / "memory.events").read_text().splitlines()
    assert unit("MainPID") == daemon and not folder.exists()


@pytest.mark.full
def test_systemctl_reloads_it_and_stopping_it_gives_the_console_back(vkms):
    pid = serve(game("a"))["pid"]
    host("key", "ctrl-alt-f2", "ctrl-c", "b")
    wait_until(lambda: "down 48" in log_of("a"), "the game hears the last key")
    assert console.active() == 7

    CONFIG.write_text("[kiosk]\nidel = 1\n" + game("a"))
    run("systemctl", "reload", "tearless")
    assert wait_for(config_is_good=False)["pid"] == pid
    wait_until(lambda: 'kiosk.ini:2: unknown key "idel"' in run(
        "journalctl", "-u", "tearless", "-p", "err", "-o", "cat"), "the journal has it as an error")

    before = processes()
    run("systemctl", "stop", "tearless")
    assert unit("Result") == "success" and not any(map(is_alive, before))
    assert console.is_text(7) and vkms.shows_console()


@pytest.mark.full
def test_a_kernel_with_no_backlight_and_no_governor_is_said_to_have_none():
    serve("[kiosk]\nfull_speed = yes\n" + game("a"))
    assert "no backlight" in refusal("brightness", "50")
    wait_until(lambda: "no cpufreq driver" in journal(), "the log says so")
    # Were there any, the sandbox would leave them writable.
    Path(f"/proc/{unit('MainPID')}/root/sys/class/drm/card0/uevent").write_text("change")


@pytest.mark.full
def test_brightness_and_full_speed_reach_the_files_where_a_driver_would_be():
    """No emulated hardware has either, so folders take their places in the service's /sys."""
    light, policy = Path("/run/lights/panel"), Path("/run/policies/policy0")
    governor = policy / "scaling_governor"
    for path, text in {light / "max_brightness": "200", light / "brightness": "200",
                       policy / "affected_cpus": "0 1", governor: "schedutil"}.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    serve("[kiosk]\nfull_speed = yes\n" + game("a"),
          "BindPaths=/run/lights:/sys/class/backlight\n"
          "BindPaths=/run/policies:/sys/devices/system/cpu/cpufreq")
    ctl("brightness", "25")
    assert (light / "brightness").read_text() == "50"
    for command, expected in (("blank", "schedutil"), ("wake", "performance")):
        ctl(command)
        assert governor.read_text() == expected

    pid = status()["pid"]
    os.kill(int(unit("MainPID")), 9)
    wait_for(state="running", not_pid=pid)
    run("systemctl", "stop", "tearless")
    assert governor.read_text() == "schedutil"


@pytest.mark.full
def test_ctl_reboot_restarts_the_machine():
    serve(game("a"))
    end_with("systemctl start tearless && { tearless ctl reboot || ! journalctl -n 5 -u tearless | cat; }",
             "reboot: Restarting system")
