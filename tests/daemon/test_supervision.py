"""Whatever a game does, the screen stays lit and the game comes back (K4, K9)."""
import ctypes
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from conftest import BLUE, GREEN, RED, alive, until
from PIL import Image


def test_a_killed_or_frozen_game_always_returns_and_the_daemon_does_not_grow(kiosk):
    status = kiosk.start(config="[kiosk]\nhealthy = 0\n[game a]\ncommand = subject\nhang_time = 1s")
    descriptors = kiosk.descriptors()
    blows = [signal.SIGKILL, signal.SIGSEGV, signal.SIGTERM] * 6 + [signal.SIGSTOP]
    for blow in blows:
        pid = status["pid"]
        os.kill(pid, blow)
        assert kiosk.corner() == BLUE
        status = kiosk.reach(lambda status: status["pid"] != pid, state="running")
        assert not alive(pid)
    assert status["restarts"] == len(blows) and status["last_exit"]["cause"] == "hang"
    assert kiosk.descriptors() == descriptors
    with open(f"/proc/{kiosk.daemon.pid}/maps") as maps:
        assert maps.read().count("tearless-frames") == 1


def test_a_game_that_is_stuck_in_update_is_replaced(kiosk):
    kiosk.start(config="[game a]\ncommand = subject --trick hang\nhang_time = 1s")
    assert kiosk.reach(lambda status: status["restarts"])["last_exit"]["cause"] == "hang"


def test_a_program_that_never_reaches_its_loop_is_replaced(kiosk):
    kiosk.spawn(config="[game a]\ncommand = sleep 1000\nstart_time = 1s")
    assert kiosk.reach(lambda status: status["restarts"])["last_exit"]["cause"] == "hang"
    until(lambda: "a did not start within its start_time. It never spoke" in kiosk.log())


def test_an_announced_load_is_waited_for(kiosk):
    kiosk.start(config="[game a]\ncommand = subject --trick load\nhang_time = 1s")
    until(lambda: "a: loaded" in kiosk.log())
    assert kiosk.status()["restarts"] == 0


def test_a_game_that_passes_its_memory_limit_is_replaced(kiosk):
    kiosk.spawn(config="[game a]\ncommand = subject --trick leak\nmemory = 64M")
    assert kiosk.reach(lambda status: status["restarts"])["last_exit"]["cause"] == "memory"


def test_all_that_a_game_started_goes_with_it(kiosk):
    pid = kiosk.start("--", "subject", "--trick", "fork")["pid"]
    fugitive = int(until(lambda: kiosk.log().partition("fugitive ")[2]).split()[0])
    assert alive(fugitive)
    os.kill(pid, signal.SIGKILL)
    kiosk.reach(restarts=1)
    assert not alive(fugitive)


def test_a_game_goes_with_its_keeper_and_returns(kiosk):
    pid = kiosk.start("--", "subject")["pid"]
    with open(f"/proc/{pid}/stat") as stat:
        os.kill(int(stat.read().split()[3]), signal.SIGKILL)
    kiosk.reach(restarts=1, state="running")
    assert not alive(pid)


def test_a_keeper_whose_death_is_slow_to_come_holds_nothing_up(kiosk):
    """A parent hears of a traced child's death only after its tracer: so this stands in for a hung disk."""
    ptrace_seize = 0x4206
    pid = kiosk.start("--", "subject")["pid"]
    keeper = int(Path(f"/proc/{pid}/stat").read_text().split()[3])
    if ctypes.CDLL(None).ptrace(ptrace_seize, keeper, None, None) != 0:
        pytest.skip("this machine does not allow ptrace")
    try:
        os.kill(keeper, signal.SIGKILL)
        kiosk.reach(restarts=1, state="running")
    finally:
        os.waitpid(keeper, 0)
    until(lambda: not os.path.exists(f"/proc/{keeper}"))


def test_a_game_that_keeps_failing_is_out_of_order_until_a_retry_works(kiosk):
    key = kiosk.folder / "key"
    kiosk.spawn(config=f"[kiosk]\nretry = 1s\nhealthy = 1s\n[game a]\ncommand = subject --needs {key}")
    status = kiosk.reach(state="out-of-order")
    assert 5 <= status["restarts"] < 30 and status["games"][0]["failing"]
    assert len(kiosk.picture().getcolors(100000)) > 20 and f"a: tearless: it lacks {key}" in kiosk.log()
    key.touch()
    kiosk.reach(lambda status: not status["games"][0]["failing"], state="running")
    assert kiosk.corner() == BLUE


def test_a_game_that_keeps_failing_gives_way_to_the_next_and_takes_its_place_back(kiosk):
    key = kiosk.folder / "key"
    kiosk.spawn(config=f"[kiosk]\nlauncher = no\nretry = 1s\n[game a]\ncommand = subject --needs {key}\n"
                       "[game b]\ncommand = subject --color c00000")
    kiosk.reach(game="b", state="running")
    assert kiosk.corner() == RED
    key.touch()
    kiosk.reach(game="a", state="running")
    assert kiosk.corner() == BLUE


def test_a_failing_game_that_only_the_launcher_offers_is_retried_too(kiosk):
    kiosk.start(config="[kiosk]\nretry = 1s\n[game a]\ncommand = subject\n[game b]\ncommand = false")
    kiosk.ctl("run", "b")
    kiosk.reach(lambda status: status["games"][1]["failing"])
    kiosk.ctl("logoff")
    tries = kiosk.status()["restarts"]
    kiosk.reach(lambda status: status["restarts"] >= tries + 2, game="launcher")


def test_a_missing_program_is_named_and_the_splash_image_shows(kiosk):
    Image.new("RGB", (32, 18), RED).save(kiosk.folder / "splash.png")
    kiosk.spawn(config="[kiosk]\nsplash = splash.png\nlauncher = no\n[game a]\ncommand = sleep 1000\n"
                       "[game b]\ncommand = no-such-game")
    assert kiosk.picture().getpixel((160, 90)) == RED
    kiosk.ctl("run", "b")
    kiosk.reach(lambda status: status["exits"]["no-start"])
    until(lambda: "cannot run no-such-game: No such file" in kiosk.log())


@pytest.mark.parametrize("trick", "huge unannounced short damage boxes buffer backwards again descriptor noise".split())
def test_a_malformed_message_ends_only_the_game(kiosk, trick):
    kiosk.spawn("--", *kiosk.rogue(trick).split())
    assert kiosk.reach(lambda status: status["restarts"])["last_exit"]["cause"] == "protocol"


def test_a_buffer_cannot_be_shrunk_and_a_hole_in_it_is_black(kiosk):
    kiosk.start("--", *kiosk.rogue("shrink").split())
    kiosk.reach(frames=2, restarts=0)
    assert kiosk.corner() == (0, 0, 0)
    until(lambda: "it is sealed" in kiosk.log())


@pytest.mark.parametrize("trick", ["flood", "deaf"])
def test_a_game_that_floods_or_never_listens_does_not_stall_the_daemon(kiosk, trick):
    kiosk.start("--", *kiosk.rogue(trick).split())
    descriptors = kiosk.descriptors()
    for _ in range(200 if trick == "deaf" else 10):
        kiosk.ctl("blank")
        kiosk.ctl("wake")
    assert kiosk.corner() == GREEN and kiosk.status()["restarts"] == 0
    assert kiosk.descriptors() == descriptors and kiosk.log().count("no such game") <= 1


def test_a_flood_of_output_is_thinned_and_stays_text(kiosk):
    began = time.monotonic()
    kiosk.start("--", "subject", "--trick", "flood", "--moves", "100000")
    kiosk.reach(lambda status: status["frames"] > 30)
    kiosk.stop()
    lines = [line for line in kiosk.log().splitlines() if not line.startswith("tearless: ")]
    assert lines[0] == "subject: <0>?[2J more" and "lines left out" in lines[-1]
    assert len(lines) < 210 + 22 * (time.monotonic() - began)


def test_a_log_that_nobody_reads_does_not_stall_the_daemon(kiosk):
    reader, writer = os.pipe()
    kiosk.start("--", "subject", "--trick", "flood", "--moves", "100000", stderr=writer)
    for _ in range(150):
        kiosk.ctl("run", "x" * 2000, status=1)
    frames = kiosk.status()["frames"]
    kiosk.reach(lambda status: status["frames"] > frames + 5, restarts=0)
    kiosk.stop()
    os.close(reader)
    os.close(writer)


def test_a_game_is_not_blamed_for_the_time_that_the_daemon_was_held_up(kiosk):
    key = kiosk.folder / "key"
    (kiosk.folder / "late.sh").write_text(f"until [ -e {key} ]; do sleep 0.05; done; exec subject")
    kiosk.spawn(config=f"[game a]\ncommand = sh {kiosk.folder}/late.sh\nstart_time = 3s")
    kiosk.daemon.send_signal(signal.SIGSTOP)
    key.touch()
    time.sleep(3.5)
    kiosk.daemon.send_signal(signal.SIGCONT)
    assert kiosk.reach(state="running")["restarts"] == 0


def test_the_memory_of_a_process_that_a_game_starts_later_counts_too(kiosk):
    (kiosk.folder / "late.sh").write_text("sleep 0.6; subject --trick leak; exit")
    kiosk.spawn(config=f"[game a]\ncommand = sh {kiosk.folder}/late.sh\nmemory = 64M")
    assert kiosk.reach(lambda status: status["restarts"])["last_exit"]["cause"] == "memory"


def test_weighing_a_game_does_not_read_about_every_other_process_each_time(kiosk):
    pid = kiosk.start(config="[game a]\ncommand = subject\nmemory = 1G")["pid"]
    keeper = Path(f"/proc/{pid}/stat").read_text().split()[3]
    if not os.path.exists(f"/proc/{keeper}/io"):
        pytest.skip("this kernel does not count reads")

    def reads_in_a_while():
        before = Path(f"/proc/{keeper}/io").read_text()
        time.sleep(0.6)
        after = Path(f"/proc/{keeper}/io").read_text()
        return int(after.split()[5]) - int(before.split()[5])
    # Enough of them to outweigh the processes that come and go on a busy machine, which must be read.
    bystanders = [subprocess.Popen(["sleep", "600"]) for _ in range(400)]
    try:
        until(lambda: 0 < reads_in_a_while() < len(bystanders))
    finally:
        for bystander in bystanders:
            bystander.kill()
            bystander.wait()


def test_a_reload_that_changes_a_failing_game_forgives_it(kiosk):
    games = "[kiosk]\nattract = a\n[game a]\ncommand = subject\n[game b]\ncommand = "
    kiosk.start(config=games + "no-such-game")
    kiosk.ctl("run", "b")
    kiosk.reach(lambda status: status["games"][1]["failing"])
    kiosk.ctl("logoff")
    kiosk.config.write_text(games + "subject")
    kiosk.ctl("reload")
    assert not kiosk.status()["games"][1]["failing"]


def test_a_game_that_gave_way_gets_the_screen_when_it_is_chosen_again(kiosk):
    """At once: were it to start behind the launcher, a visitor's presence would keep it there."""
    key = kiosk.folder / "key"
    (kiosk.folder / "b.sh").write_text(f"[ -e {key} ] && exec sleep 1000")
    kiosk.start(config=f"[game a]\ncommand = subject\n[game b]\ncommand = sh {kiosk.folder}/b.sh")
    kiosk.ctl("run", "b")
    kiosk.reach(lambda status: status["games"][1]["failing"], game="launcher")
    kiosk.ctl("logoff")
    kiosk.reach(lambda status: not status["games"][1]["pid"])
    key.touch()
    kiosk.ctl("run", "b")
    os.kill(kiosk.reach(lambda status: status["pid"], game="b")["pid"], signal.SIGKILL)
    kiosk.reach(lambda status: status["games"][1]["failing"], game="launcher")
