"""ctl deploy and rollback. A visitor, a really full disk and systemd are in tests/vm."""
import filecmp
import json
import os
import pwd
import random
import re
import resource
import shutil
import socket
import struct
import subprocess
import time

import pytest

from conftest import BLUE, GREEN, RED, alive, needs_root, until

CONFIG = "[game quiz]\ncommand = subject\n"
ON_SCREEN = '[ -z "$TEARLESS_BACKEND" ]'


def release(kiosk, color, first="", name=None, files=0):
    """A folder whose `subject` runs these shell commands, and then the real one."""
    folder = kiosk.folder / (name or bytes(color).hex())
    (folder / "data").mkdir(parents=True)
    (folder / "subject").write_text(
        f"#!/bin/sh\n{first}\nexec {kiosk.subject} --color {bytes(color).hex()}\n")
    (folder / "subject").chmod(0o700)
    for i in range(files):
        (folder / "data" / str(i)).write_bytes(bytes([i % 256, *color]) * 5000)
    return folder


def deploy(kiosk, folder, *flags):
    return re.search(r"version ([\w.-]+\w)", kiosk.ctl("deploy", "quiz", folder, *flags).stdout)[1]


def refusal(kiosk, folder):
    return kiosk.ctl("deploy", "quiz", folder, status=1).stderr


def shelf(kiosk):
    return kiosk.folder / "control.state/versions/quiz"


def holds(kiosk, *versions):
    return until(lambda: set(os.listdir(shelf(kiosk))) - {"history.json"} == set(versions))


def shows(kiosk, version, color):
    until(lambda: kiosk.corner() == color)
    return kiosk.reach(version=version, state="running")


def test_a_deploy_is_tried_then_shown_and_outlasts_the_daemon_and_its_source(kiosk):
    assert kiosk.start(config=CONFIG)["version"] == "installed"
    folder = release(kiosk, RED, "echo I am $(id -un) on ${TEARLESS_BACKEND:-the screen} in $XDG_STATE_HOME")
    (folder / "VERSION").write_bytes(b'\xef\xbb\xbf\r\n1.4 "beta"\r\nnotes\r\n')
    version = deploy(kiosk, folder)
    assert re.fullmatch(r"1\.4beta-[0-9a-f]{12}", version)
    shutil.rmtree(folder)
    status = shows(kiosk, version, RED)
    assert status["restarts"] == 0 and status["games"][0]["on_probation"]
    assert f'tearless_game_version{{game="quiz",version="{version}"}} 1' in kiosk.ctl("metrics").stdout
    assert f"version {version} on probation" in kiosk.ctl("status").stdout

    until(lambda: "on the screen" in kiosk.log())
    trial, real = re.findall(r"I am (\w+) on (headless|the screen) in (\S+)", kiosk.log())
    assert trial[:2] == (real[0], "headless") and real[0] != "root" and trial[2] != real[2]
    kiosk.stop()
    kiosk.start(config=CONFIG)
    shows(kiosk, version, RED)


def test_the_same_files_are_the_same_version_and_restart_nothing(kiosk):
    kiosk.start(config=CONFIG)
    version = deploy(kiosk, release(kiosk, RED, files=3))
    pid = shows(kiosk, version, RED)["pid"]
    twin = release(kiosk, RED, name="twin", files=3)
    assert f"{version} already" in kiosk.ctl("deploy", "QUIZ", twin).stdout
    assert kiosk.status()["pid"] == pid
    (twin / "data/0").rename(twin / "data/00")
    assert deploy(kiosk, twin) != version


def test_a_game_keeps_its_versions_and_its_folder_when_its_heading_changes_case(kiosk):
    kiosk.start(config=CONFIG.replace("quiz", "Quiz"))
    version = deploy(kiosk, release(kiosk, RED))
    kiosk.stop()
    assert kiosk.start(config=CONFIG.replace("quiz", "QUIZ"))["version"] == version
    assert os.listdir(kiosk.folder / "control.state/games") == ["quiz"]


def test_a_folder_is_refused_just_past_its_greatest_depth(kiosk):
    kiosk.start(config=CONFIG)
    folder = release(kiosk, RED)
    deepest = folder.joinpath(*"d" * 33)
    deepest.mkdir(parents=True)
    assert "at most 32 deep" in refusal(kiosk, folder)
    deepest.rmdir()
    shows(kiosk, deploy(kiosk, folder), RED)


def test_rollback_steps_back_through_the_three_versions_that_are_kept(kiosk):
    kiosk.start(config="[kiosk]\nprobation = 0\n" + CONFIG)
    assert "no version older" in kiosk.ctl("rollback", "quiz", status=1).stderr
    deploy(kiosk, release(kiosk, RED))
    kiosk.ctl("rollback", "quiz")
    shows(kiosk, "installed", BLUE)
    holds(kiosk)

    colors = [(9, 9, 40 * i) for i in range(4)]
    versions = []
    for color in colors:
        versions.append(deploy(kiosk, release(kiosk, color)))
        kiosk.reach(lambda status: not status["games"][0]["on_probation"])
    holds(kiosk, *versions[1:])
    for i in 2, 1:
        kiosk.ctl("rollback", "quiz")
        shows(kiosk, versions[i], colors[i])
    assert "no version older" in kiosk.ctl("rollback", "quiz", status=1).stderr
    holds(kiosk, versions[1])


@pytest.mark.parametrize("first, cause", [
    ("kill -SEGV $$", "was killed by SIGSEGV"), ("exit 3", "status 3"), ("exit 0", "drew nothing")])
def test_a_version_that_fails_its_trial_never_disturbs_the_game(kiosk, first, cause):
    pid = kiosk.start(config=CONFIG)["pid"]
    assert cause in refusal(kiosk, release(kiosk, RED, f"mkdir -p ~/a/b; {first}"))
    assert shows(kiosk, "installed", BLUE)["pid"] == pid
    holds(kiosk)


@pytest.mark.parametrize("fault", ["kill -SEGV $$", "sleep 1000"])
def test_a_version_that_passes_its_trial_and_then_keeps_failing_is_left(kiosk, fault):
    kiosk.start(config=CONFIG + "start_time = 0.5s\n")
    good = deploy(kiosk, release(kiosk, GREEN))
    bad = deploy(kiosk, release(kiosk, RED, f"{ON_SCREEN} && {fault}"))
    kiosk.reach(lambda status: status["games"][0]["rejected_version"] == bad)
    shows(kiosk, good, GREEN)
    assert 'tearless_game_update_rejected{game="quiz"} 1' in kiosk.ctl("metrics").stdout
    holds(kiosk, good)


@pytest.mark.parametrize("probation, reverted", [("1h", True), ("0", False)])
def test_crashes_between_healthy_runs_count_only_on_probation(kiosk, probation, reverted):
    kiosk.start(config=f"[kiosk]\nhealthy = 0\nprobation = {probation}\n" + CONFIG)
    version = deploy(kiosk, release(kiosk, RED))
    pid = shows(kiosk, version, RED)["pid"]
    for _ in range(3):
        os.kill(pid, 9)
        pid = kiosk.reach(lambda status: status["pid"] != pid, state="running")["pid"]
    shows(kiosk, *(("installed", BLUE) if reverted else (version, RED)))


def test_a_version_that_somebody_removed_is_neither_gone_back_to_nor_retried_for_ever(kiosk):
    kiosk.start(config="[kiosk]\nprobation = 0\n" + CONFIG)
    versions = []
    for color in RED, GREEN, (9, 9, 9):
        versions.append(deploy(kiosk, release(kiosk, color)))
        kiosk.reach(lambda status: not status["games"][0]["on_probation"])
    shutil.rmtree(shelf(kiosk) / versions[1])
    assert versions[0] in kiosk.ctl("rollback", "quiz").stdout
    pid = shows(kiosk, versions[0], RED)["pid"]
    shutil.rmtree(shelf(kiosk) / versions[0])
    os.kill(pid, 9)
    shows(kiosk, "installed", BLUE)


def test_a_version_takes_the_place_of_the_games_folder(kiosk):
    old, new = kiosk.folder / "old", kiosk.folder / "new"
    for folder, color in (old, RED), (new, GREEN):
        folder.mkdir()
        (folder / "color").write_text(bytes(color).hex())
    script = "cmp $1 $WHERE/color && cmp color ${2#*=} && exec subject --color $(cat $1)"
    kiosk.start(config=f"[game quiz]\nfolder = {old}/\nenvironment = WHERE={old}\n"
                       f"command = sh -c '{script}' {old}er {old}/color --file={old}/color\n")
    shows(kiosk, "installed", RED)
    shows(kiosk, deploy(kiosk, new), GREEN)


def test_a_folder_that_the_game_would_not_use_is_refused(kiosk):
    kiosk.start(config=CONFIG)
    folder = release(kiosk, RED)
    (folder / "subject").rename(folder / "other")
    assert "No such file" in refusal(kiosk, folder)
    until(lambda: "has no program named subject" in kiosk.log())
    assert "Name the folder" in refusal(kiosk, folder / "other")
    assert "is empty" in refusal(kiosk, folder / "data")
    assert 'no game "maze"' in kiosk.ctl("deploy", "maze", folder, status=1).stderr
    assert "needs NAME FOLDER" in kiosk.ctl("deploy", "quiz", status=2).stderr


def test_links_inside_are_kept_and_none_is_followed_out(kiosk):
    kiosk.start(config=CONFIG)
    folder = release(kiosk, RED, files=1)
    (kiosk.folder / "secret").write_text("private")
    (folder / "data/up").symlink_to("..")
    for target in kiosk.folder / "secret", "../../secret", "up/../secret", kiosk.folder:
        (folder / "data/out").symlink_to(target)
        assert f"data/out: is a link to {target}" in refusal(kiosk, folder)
        holds(kiosk)
        (folder / "data/out").unlink()
    os.mkfifo(folder / "pipe")
    assert "pipe: is a device, pipe or socket" in refusal(kiosk, folder)
    (folder / "pipe").unlink()
    assert os.readlink(shelf(kiosk) / deploy(kiosk, folder) / "data/up") == ".."


@pytest.mark.parametrize("kind, name, target", [
    (b"l", b"out", b"/etc"), (b"e", b"../out", b""), (b"e", b"..", b""), (b"f", b"out", b""), (b"?", b"x", b"")])
def test_the_daemon_checks_the_feed_for_itself(kiosk, kind, name, target):
    kiosk.start(config=CONFIG)
    with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as call:
        call.connect(str(kiosk.socket))
        call.send(b"1\0deploy\0quiz\0.\0")
        feed = socket.socket(fileno=socket.recv_fds(call, 1000, 1)[1][0])
    with feed:
        assert "is being deployed" in refusal(kiosk, kiosk.folder)
        feed.send(struct.pack("c256s1024s", kind, name, target))
        reply = feed.recv(1000)
    assert reply[0] == 0 and name in reply
    holds(kiosk)


@needs_root
def test_a_caller_cannot_deploy_what_it_may_not_read(kiosk):
    user = pwd.getpwnam("daemon")
    kiosk.start(config="[kiosk]\ngroup = daemon\n" + CONFIG)
    done = kiosk.ctl("deploy", "quiz", release(kiosk, RED), status=1, user=user.pw_uid, group=user.pw_gid)
    assert "subject: Permission denied" in done.stderr


def test_a_copy_that_cannot_be_written_leaves_the_old_version(kiosk):
    pid = kiosk.start(config=CONFIG)["pid"]
    resource.prlimit(kiosk.daemon.pid, resource.RLIMIT_FSIZE, (10000, -1))
    assert "cannot copy 0: File too large" in refusal(kiosk, release(kiosk, RED, files=300))
    assert kiosk.reach(version="installed", state="running")["pid"] == pid
    holds(kiosk)


def test_a_history_that_cannot_be_read_is_left_alone_and_the_installed_game_runs(kiosk):
    kiosk.start(config=CONFIG)
    version = deploy(kiosk, release(kiosk, RED))
    kiosk.stop()
    record = shelf(kiosk) / "history.json"
    good = record.read_text()
    record.write_text(json.dumps(json.loads(good) | {"format": 2}))
    assert kiosk.start(config=CONFIG)["version"] == "installed"
    assert "history.json:1: its format is not 1" in kiosk.log()
    assert "cannot be read" in refusal(kiosk, release(kiosk, GREEN))
    record.write_text(good)
    kiosk.ctl("reload")
    shows(kiosk, version, RED)


def test_killing_the_daemon_at_any_moment_leaves_a_whole_version_running(kiosk):
    dice, outcomes = random.Random(8), set()
    kiosk.start(config=CONFIG)
    source, color = release(kiosk, RED, files=40), RED
    began = time.monotonic()
    deploy(kiosk, source)
    takes = time.monotonic() - began
    for round in range(80 if os.environ.get("TEST_FULL") else 16):
        before = kiosk.status()
        fresh = release(kiosk, (7, round, 7), files=40)
        caller = subprocess.Popen([kiosk.tearless, "ctl", "--socket", kiosk.socket, "deploy", "quiz", fresh],
                                  stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        if round == 0:
            caller.wait()
        elif round > 1:
            time.sleep(dice.uniform(0, 1.3 * takes))
        kiosk.daemon.kill()
        kiosk.daemon.wait()
        promised = caller.wait() == 0
        until(lambda: not alive(before["pid"]))

        version = kiosk.start(config=CONFIG)["version"]
        outcomes.add(is_new := version != before["version"])
        assert is_new or not promised
        source, color = (fresh, (7, round, 7)) if is_new else (source, color)
        shows(kiosk, version, color)
        names = [str(path.relative_to(source)) for path in source.rglob("*") if path.is_file()]
        assert filecmp.cmpfiles(source, shelf(kiosk) / version, names, shallow=False)[0] == names
        until(lambda: len(os.listdir(shelf(kiosk))) <= 4 and not list(shelf(kiosk).glob(".*")))
    assert outcomes == {True, False}


def test_stopping_the_daemon_in_a_trial_ends_it_and_tells_the_caller(kiosk):
    kiosk.start(config=CONFIG)
    folder = release(kiosk, RED, "echo trying $$; exec sleep 1000")
    caller = subprocess.Popen([kiosk.tearless, "ctl", "--socket", kiosk.socket, "deploy", "quiz", folder],
                              stderr=subprocess.PIPE, text=True)
    pid = until(lambda: re.search(r"trying (\d+)", kiosk.log()))[1]
    kiosk.stop()
    assert "the daemon is stopping" in caller.communicate()[1]
    until(lambda: not alive(pid))
    holds(kiosk)
