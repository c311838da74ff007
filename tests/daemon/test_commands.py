"""The real effect of each command of `tearless ctl` that needs no hardware."""
import os
import re
import signal
import socket
import struct
import time

import pytest
from conftest import BLUE, RED, alive, needs_root, until

TWO = """[game blue]
command = subject --trick count
[game red]
command = subject --color c00000
"""
AWKWARD = 'say "hi"\n100%s \\n 请勿触摸 <3>'


def last_tick(kiosk, game="blue"):
    return int(([0] + re.findall(rf"{game}: tick (\d+)", kiosk.log()))[-1])


def test_the_launcher_comes_first_and_logoff_returns_to_it(kiosk):
    assert kiosk.start(config=TWO)["game"] == "launcher"
    launcher = kiosk.picture()
    kiosk.ctl("run", "red")
    pid = kiosk.reach(game="red", state="running")["pid"]
    assert kiosk.corner() == RED
    kiosk.ctl("logoff")
    kiosk.reach(game="launcher", state="running", restarts=0)
    until(lambda: not alive(pid) and kiosk.picture() == launcher)
    assert "no game \"green\"" in kiosk.ctl("run", "green", status=1).stderr


@pytest.mark.parametrize("thinks", [False, True])
def test_a_game_in_the_background_is_paused_unless_it_asked_to_think(kiosk, thinks):
    kiosk.environment.update({"SUBJECT_THINKS": "1"} if thinks else {})
    pid = kiosk.start(config="[kiosk]\nlauncher = no\n" + TWO.replace("count", "count\nhang_time = 1s"))["pid"]
    kiosk.ctl("run", "red")
    kiosk.reach(game="red", state="running")
    time.sleep(0.5)
    before = last_tick(kiosk)
    time.sleep(1.5)
    assert (last_tick(kiosk) > before) == thinks
    kiosk.ctl("run", "blue")
    assert kiosk.corner() == BLUE and kiosk.status()["pid"] == pid
    until(lambda: last_tick(kiosk) > before)


def test_a_game_can_ask_for_another_and_one_that_finishes_returns_to_the_launcher(kiosk):
    kiosk.start(config='[game a]\ncommand = subject --trick "run b"\n'
                       "[game b]\ncommand = subject --trick quit --at 90 --moves 90")
    kiosk.ctl("run", "a")
    kiosk.reach(game="b")
    assert kiosk.reach(game="launcher")["last_exit"]["cause"] == "exit"


def test_a_playlist_takes_turns(kiosk):
    kiosk.start(config="[kiosk]\nplaylist = red, blue\n" + TWO.replace("command", "turn = 1s\ncommand"))
    for game in "red", "blue", "red":
        kiosk.reach(game=game, state="running", restarts=0)


def test_idleness_returns_to_the_attract_game(kiosk):
    assert kiosk.start(config="[kiosk]\nattract = red\nidle = 1s\n" + TWO)["game"] == "red"
    kiosk.ctl("run", "blue")
    kiosk.reach(lambda status: status["exits"]["stopped"] == 1, game="red")
    assert kiosk.corner() == RED


def test_restart_starts_the_game_afresh(kiosk):
    pid = kiosk.start("--", "subject")["pid"]
    kiosk.ctl("restart")
    assert kiosk.reach(restarts=1, state="running")["pid"] != pid


def test_a_message_shows_for_its_time_and_breaks_no_log_json_or_metric(kiosk):
    kiosk.start("--", "subject")
    plain = kiosk.picture()
    kiosk.ctl("message", AWKWARD, "--seconds", "0")
    shown = kiosk.picture()
    assert shown != plain and kiosk.status()["message"] == AWKWARD
    for line in kiosk.ctl("metrics").stdout.splitlines():
        assert re.fullmatch(r'# .*|\w+(\{.*\})? [-+.\de]+', line)
    until(lambda: "tearless: command: message " + AWKWARD.replace("\n", " ") + "\n" in kiosk.log())

    # A font that lacked them would draw every Chinese character as the same box.
    kiosk.ctl("message", "--seconds=0", AWKWARD.replace("请勿", "勿请"))
    assert kiosk.picture() not in (plain, shown)
    kiosk.ctl("message", "--seconds", "0.2", "--", "--soon")
    kiosk.reach(message=None)
    assert kiosk.picture() == plain


def test_a_lock_hides_the_game_and_outlasts_it_and_the_daemon(kiosk):
    pid = kiosk.start("--", "subject")["pid"]
    kiosk.ctl("lock", AWKWARD)
    locked = kiosk.picture()
    assert BLUE not in set(locked.getdata())
    os.kill(pid, signal.SIGKILL)
    kiosk.reach(restarts=1, state="locked")
    kiosk.daemon.kill()
    kiosk.daemon.wait()
    kiosk.spawn("--", "subject")
    assert kiosk.status()["lock_text"] == AWKWARD and kiosk.picture() == locked
    kiosk.ctl("unlock")
    kiosk.reach(state="running")
    assert kiosk.corner() == BLUE
    kiosk.stop()
    kiosk.start("--", "subject")


def test_a_lock_outlasts_the_daemon_where_the_state_folder_cannot_be_written_k5(kiosk):
    config = "[kiosk]\nstate_folder = /proc/none\n[game a]\ncommand = subject"
    kiosk.start(config=config)
    kiosk.ctl("lock")
    kiosk.stop()
    kiosk.spawn(config=config)
    assert kiosk.status()["state"] == "locked"


def test_blank_stops_the_flips_and_wake_brings_them_back(kiosk):
    kiosk.start("--", "subject", "--moves", "100000")
    kiosk.ctl("blank")
    dark = kiosk.status()
    time.sleep(0.3)
    assert dark["state"] == "blank" and kiosk.status()["flips"] == dark["flips"]
    assert kiosk.picture().getbbox() is None
    kiosk.ctl("wake")
    kiosk.reach(lambda status: status["flips"] > dark["flips"] + 3, state="running", pid=dark["pid"])


def test_the_screen_goes_off_outside_its_hours_and_after_idleness_k1(kiosk):
    hour = (time.localtime().tm_hour + 3) % 24
    kiosk.spawn(config=f"[kiosk]\nhours = {hour}:00-{hour}:30\n[game a]\ncommand = subject")
    kiosk.reach(state="blank", blanked_by="hours")
    kiosk.config.write_text("[kiosk]\nsleep = 1s\n[game a]\ncommand = subject")
    kiosk.ctl("reload")
    kiosk.reach(state="blank", blanked_by="idleness", open=True)


def test_reload_restarts_only_what_changed_and_a_bad_one_changes_nothing(kiosk):
    pid = kiosk.start(config="[game a]\ncommand = subject")["pid"]
    kiosk.config.write_text("[game a]\ncommand = subject --color c00000\ncolour = red")
    assert "kiosk.ini:3: unknown key" in kiosk.ctl("reload", status=1).stderr
    kiosk.reach(pid=pid, config_is_good=False)

    kiosk.config.write_text("[display]\nrotate = 180\n[kiosk]\nattract = a\n[game b]\ncommand = subject\n"
                            "[game a]\ncommand = subject\ntitle = Renamed")
    upright = kiosk.picture()
    kiosk.daemon.send_signal(signal.SIGHUP)
    kiosk.reach(pid=pid, config_is_good=True)
    assert kiosk.picture() == upright.rotate(180)

    kiosk.config.write_text("[game c]\ncommand = subject --color c00000")
    kiosk.ctl("reload")
    assert [game["name"] for game in kiosk.reach(game="c", state="running")["games"]] == ["c"]
    until(lambda: not alive(pid))
    assert kiosk.corner() == RED


def test_a_reload_says_what_waits_for_a_restart(kiosk):
    kiosk.start(config="[game a]\ncommand = subject")
    for keys, waits in ("[kiosk]\nvt_switching = yes", False), ("[display]\nthreads = 3", True):
        kiosk.config.write_text(f"[game a]\ncommand = subject\n{keys}")
        assert ("when the daemon is restarted" in kiosk.ctl("reload").stdout) == waits


@pytest.mark.parametrize("inherited", [False, True])
def test_lines_get_priorities_only_if_the_log_is_the_journals_stream(kiosk, inherited):
    (kiosk.folder / "log").touch()
    log = (kiosk.folder / "log").stat()
    kiosk.environment["JOURNAL_STREAM"] = f"{log.st_dev}:{log.st_ino + inherited}"
    kiosk.start("--", "subject")
    until(lambda: ("tearless: " if inherited else "<6>") + "starting subject" in kiosk.log())


def test_metrics_are_kept_in_a_file(kiosk):
    kiosk.start(config="[kiosk]\nmetrics_file = kiosk.prom\n[game a]\ncommand = subject")
    until((kiosk.folder / "kiosk.prom").exists)
    names = [set(re.findall(r"^# TYPE (\w+)", text, re.M))
             for text in ((kiosk.folder / "kiosk.prom").read_text(), kiosk.ctl("metrics").stdout)]
    assert "tearless_flips_total" in names[0] and names[0] <= names[1]


def test_a_headless_daemon_refuses_brightness_and_has_nothing_to_calibrate(kiosk):
    kiosk.start("--", "subject")
    assert "headless" in kiosk.ctl("brightness", "50", status=1).stderr
    assert "touch" in kiosk.ctl("calibrate", status=1).stderr


def test_mistakes_in_a_command_are_named(kiosk):
    kiosk.start("--", "subject")
    assert "no command" in kiosk.ctl("dance", status=2).stderr
    assert "0 to 100" in kiosk.ctl("brightness", "101", status=2).stderr
    assert "/proc/none/a.png" in kiosk.ctl("screenshot", "/proc/none/a.png", status=1).stderr
    kiosk.stop()
    assert "running?" in kiosk.ctl("status", status=1).stderr


def test_callers_that_say_nothing_or_nonsense_keep_nobody_out(kiosk):
    kiosk.start("--", "subject")
    descriptors, callers = kiosk.descriptors(), []
    for words in [None] * 40 + [b"\0", b"1", b"1\0", b"9\0status\0", b"1\0" * 2000, b"x" * 60000]:
        callers.append(socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET))
        callers[-1].connect(str(kiosk.socket))
        if words:
            callers[-1].send(words)
            assert callers[-1].recv(4096)[:4] == bytes(4)
    assert kiosk.status()["state"] == "running"
    for caller in callers:
        caller.close()
    until(lambda: kiosk.descriptors() == descriptors)


@pytest.mark.parametrize("before", [[], [b"1\0blank\0"]])
def test_a_socket_that_is_slow_to_close_does_not_stall_the_daemon_read_or_unread(kiosk, before):
    kiosk.start("--", "subject")
    with socket.create_server(("127.0.0.1", 0)) as deaf, socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as call:
        with socket.create_connection(deaf.getsockname()) as lingering:
            lingering.setblocking(False)
            with pytest.raises(BlockingIOError):
                while True:
                    lingering.send(bytes(1 << 20))
            lingering.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 1000))
            kiosk.daemon.send_signal(signal.SIGSTOP)
            until(lambda: "State:\tT" in open(f"/proc/{kiosk.daemon.pid}/status").read())
            call.connect(str(kiosk.socket))
            for packet in before:
                call.send(packet)
            socket.send_fds(call, [b"1\0status\0"], [lingering.fileno()])
        kiosk.daemon.send_signal(signal.SIGCONT)
        assert kiosk.status()["state"] == ("blank" if before else "running")


@needs_root
def test_only_the_configured_group_may_give_commands(kiosk):
    kiosk.start(config="[kiosk]\ngroup = daemon\n[game a]\ncommand = subject")
    member = kiosk.socket.stat().st_gid
    assert "denied" in kiosk.ctl("lock", user=4242, group=4242, extra_groups=[], status=1).stderr
    kiosk.socket.chmod(0o666)
    assert "only root" in kiosk.ctl("lock", user=4242, group=4242, extra_groups=[], status=1).stderr
    assert kiosk.status()["state"] == "running"
    kiosk.ctl("lock", user=4242, group=4242, extra_groups=[member])
    assert kiosk.status()["state"] == "locked"


@pytest.mark.parametrize("as_root", [False, pytest.param(True, marks=needs_root)])
def test_a_game_may_not_give_commands_even_as_the_daemons_own_user(kiosk, as_root):
    (kiosk.folder / "run.sh").write_text(
        f"until [ -w {kiosk.socket} ]; do sleep 0.05; done\n"
        f"(setsid {kiosk.tearless} ctl --socket {kiosk.socket} lock &)\nexec subject")
    user = {"user": 4242, "group": 4242} if os.geteuid() == 0 and not as_root else {}
    kiosk.spawn("--", "sh", kiosk.folder / "run.sh", **user)
    kiosk.socket.chmod(0o666)
    until(lambda: "sh: tearless: permission denied: a game may not" in kiosk.log())
    assert not kiosk.status()["locked"] and ("share its rights" in kiosk.log()) != as_root


def test_a_command_that_comes_with_a_sighup_finds_the_game_in_front(kiosk):
    pid = kiosk.start(config="[game a]\ncommand = subject")["pid"]
    kiosk.daemon.send_signal(signal.SIGSTOP)
    with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as caller:
        caller.connect(str(kiosk.socket))
        caller.send(b"1\0restart\0")
        kiosk.daemon.send_signal(signal.SIGHUP)
        kiosk.daemon.send_signal(signal.SIGCONT)
        caller.recv(4096)
    until(lambda: not alive(pid), 10)


def test_a_volume_outlasts_the_daemon_until_the_configurations_is_changed(kiosk):
    config = "[kiosk]\nvolume = {}\n[game a]\ncommand = subject\n"
    assert kiosk.start(config=config.format("60%"))["volume"] == 60
    kiosk.ctl("volume", "25")
    assert "0 to 100" in kiosk.ctl("volume", "101", status=2).stderr
    kiosk.ctl("reload")
    kiosk.stop()
    assert kiosk.start(config=config.format(60))["volume"] == 25
    assert "\ntearless_volume_ratio 0.25\n" in kiosk.ctl("metrics").stdout

    kiosk.config.write_text(config.format("0.5"))
    assert "a whole number from 0 to 100" in kiosk.ctl("reload", status=1).stderr
    kiosk.config.write_text(config.format(80))
    kiosk.ctl("reload")
    assert kiosk.status()["volume"] == 80
    kiosk.stop()
    assert kiosk.start(config=config.format(60))["volume"] == 60
