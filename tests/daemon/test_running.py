"""A game under the daemon: its picture, its rights and its environment."""
import grp
import os
import socket
import subprocess
import time
from pathlib import Path

import pytest
from conftest import BLUE, GREEN, alive, needs_root, until
from PIL import Image


@pytest.mark.parametrize("shape, flags", [
    ("fit", "--mode 1366x768"),
    ("fit", "--mode 500x700 --rotate 90 --margin 13"),
    ("fit", "--mode 200x200 --rotate 180 --pixel-format rgb565"),
    ("fit", "--mode 701x400 --scaling native"),
    ("integer", "--mode 1000x500"),
    ("native", "--mode 577x1001 --rotate 270"),
    ("real", "--mode 640x360 --rotate 90 --margin 9"),
])
def test_the_screen_is_what_the_game_would_draw_by_itself(kiosk, shape, flags):
    kiosk.environment["SUBJECT_SHAPE"] = shape
    subprocess.run([kiosk.subject, "--backend", "headless", "--frames", "20", "--moves", "15",
                    "--screenshot", kiosk.folder / "alone.png", *flags.split()],
                   env=kiosk.environment, check=True)
    alone = Image.open(kiosk.folder / "alone.png").convert("RGB")
    kiosk.start(*flags.split(), "--", "subject", "--moves", "15")
    until(lambda: kiosk.picture() == alone)

    # Under a message the same picture goes another way, which must change nothing beside it.
    kiosk.ctl("message", ".")
    differing = sum(a != b for a, b in zip(kiosk.picture().getdata(), alone.getdata()))
    assert 0 < differing < alone.width * alone.height / 30
    kiosk.ctl("message", "")
    assert kiosk.picture() == alone


def test_a_still_game_makes_no_flips_and_is_left_alone(kiosk):
    first = kiosk.start(config="[kiosk]\n[game a]\ncommand = subject --trick idle\nhang_time = 1s")
    time.sleep(2.5)
    last = kiosk.status()
    assert [last[key] for key in ("pid", "flips", "frames")] == [first["pid"], first["flips"], 1]


def test_the_game_gets_the_environment_less_the_engines_variables(kiosk):
    kiosk.environment.update(MINE="a b", TEARLESS_FRAMES="", TEARLESS_THREADS="1", NOTIFY_SOCKET="")
    pid = kiosk.start("--", "subject")["pid"]
    variables = Path(f"/proc/{pid}/environ").read_text().split("\0")
    assert "MINE=a b" in variables
    assert [v for v in variables if v.startswith(("TEARLESS_", "NOTIFY"))] == [
        "TEARLESS_AUDIO_DEVICE=none", "TEARLESS_DAEMON_FD=3"]


def test_a_game_has_its_arguments_variables_folder_and_a_place_to_save(kiosk):
    (kiosk.folder / "run.sh").write_text('echo "$1|$GREETING|$PWD" >"$XDG_STATE_HOME/seen"; exec subject')
    kiosk.start(config=f"""[game a]
command = /bin/sh {kiosk.folder}/run.sh "two words"
environment = GREETING=hello
folder = /usr
state_folder = {kiosk.folder}/saves""")
    assert (kiosk.folder / "saves/seen").read_text() == "two words|hello|/usr\n"


@needs_root
def test_the_game_is_not_root_and_holds_nothing_of_the_daemons(kiosk):
    pid = kiosk.start("--", "subject")["pid"]
    status = dict(line.split(":\t", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    assert "0" not in status["Uid"].split() + status["Gid"].split()
    assert [grp.getgrgid(int(group)).gr_name for group in status["Groups"].split()] == ["audio"]
    assert (status["NoNewPrivs"], int(status["CapEff"], 16)) == ("1", 0)
    held = sorted(os.readlink(fd).split(":")[0] for fd in Path(f"/proc/{pid}/fd").iterdir())
    assert held == ["/dev/null", "anon_inode", "pipe", "pipe", "socket"]


@needs_root
def test_a_game_joins_no_more_than_64_groups_and_the_log_says_so(kiosk):
    pid = kiosk.start(config="[game a]\ncommand = subject\nsound = no\ngroups =" + " daemon" * 65)["pid"]
    assert Path(f"/proc/{pid}/status").read_text().split("Groups:")[1].splitlines()[0].split() == [
        str(grp.getgrnam("daemon").gr_gid)] * 64
    until(lambda: "at most 64 groups" in kiosk.log())


@pytest.mark.parametrize("setting, outcome", [("", "refused"), ("network = yes", "opened")])
def test_a_game_has_the_network_only_if_it_is_given_it(kiosk, setting, outcome):
    (kiosk.folder / "try.py").write_text("""import os, socket
socket.socket(socket.AF_UNIX)
try:
    socket.socket(socket.AF_INET)
    print("opened", flush=True)
except PermissionError:
    print("refused", flush=True)
os.execvp("subject", ["subject"])""")
    kiosk.start(config=f"[game a]\ncommand = python3 {kiosk.folder}/try.py\n{setting}")
    until(lambda: f"a: {outcome}" in kiosk.log())


def test_a_game_without_the_network_has_no_other_family_that_speaks_ip(kiosk):
    (kiosk.folder / "try.py").write_text("""import os, socket
for name, family in dict(rds=21, tipc=30, smc=43).items():
    try:
        socket.socket(family)
    except PermissionError:
        print(name, "refused", flush=True)
    except OSError:
        pass
os.execvp("subject", ["subject"])""")
    kiosk.start(config=f"[game a]\ncommand = python3 {kiosk.folder}/try.py")
    until(lambda: "a: rds refused\na: tipc refused\na: smc refused" in kiosk.log())


def test_stopping_the_daemon_lets_the_game_end_in_good_order(kiosk):
    pid = kiosk.start("--", "subject")["pid"]
    kiosk.stop()
    assert not alive(pid) and not kiosk.socket.exists()
    assert "subject: stopped in good order" in kiosk.log()


def test_a_daemon_that_is_killed_leaves_no_orphan_and_can_start_again(kiosk):
    pid = kiosk.start("--", "subject", "--trick", "fork")["pid"]
    fugitive = int(until(lambda: kiosk.log().partition("fugitive ")[2]).split()[0])
    kiosk.daemon.kill()
    kiosk.daemon.wait()
    until(lambda: not alive(pid) and not alive(fugitive))
    kiosk.start("--", "subject")
    assert kiosk.corner() == BLUE


def test_a_second_daemon_leaves_the_first_its_socket(kiosk):
    pid = kiosk.start("--", "subject")["pid"]
    second = subprocess.run([kiosk.tearless, "daemon", "--backend", "headless", "--socket", kiosk.socket,
                             "--", kiosk.subject], capture_output=True, text=True, timeout=30)
    assert second.returncode == 1 and "another daemon" in second.stderr
    assert kiosk.status()["pid"] == pid


def test_a_killed_daemons_socket_is_replaced_but_not_that_of_another_program(kiosk):
    kiosk.start("--", "subject")
    kiosk.daemon.kill()
    kiosk.daemon.wait()
    assert kiosk.socket.is_socket()
    kiosk.start("--", "subject")
    kiosk.stop()
    with socket.socket(socket.AF_UNIX, socket.SOCK_STREAM) as other:
        other.bind(str(kiosk.socket))
        other.listen()
        second = subprocess.run([kiosk.tearless, "daemon", "--backend", "headless", "--socket", kiosk.socket,
                                 "--", kiosk.subject], capture_output=True, text=True, timeout=30)
    assert second.returncode == 1 and "another user's or program's socket" in second.stderr
    assert kiosk.socket.is_socket()


def test_games_of_the_first_protocol_and_of_a_later_one_both_start_k8(kiosk):
    kiosk.start(config=f"[game old]\ncommand = {kiosk.rogue('none')}\n"
                       f"[game new]\ncommand = {kiosk.rogue('future')}\n[kiosk]\nlauncher = no")
    assert kiosk.corner() == GREEN
    kiosk.ctl("run", "new")
    kiosk.reach(game="new", state="running", restarts=0)
    until(lambda: "new: speaks version 1" in kiosk.log())


def test_a_game_behind_a_script_may_also_end_in_good_order(kiosk):
    (kiosk.folder / "run.sh").write_text("subject --trick linger; exit")
    kiosk.start("--", "sh", kiosk.folder / "run.sh")
    kiosk.stop()
    assert "sh: stopped in good order" in kiosk.log()
