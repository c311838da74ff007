"""Live data under the daemon: messages to games, and gauges from them."""
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from conftest import BUILD, until


@pytest.fixture(scope="module", autouse=True)
def listener(programs):
    os.chmod(shutil.copy(BUILD / "tests/daemon/listener", programs), 0o755)


def heard(kiosk, count):
    """The messages that games have printed, once there are that many."""
    def messages():
        found = re.findall(r"\d+ message (.*)", kiosk.log())
        return len(found) >= count and found
    return until(messages)


def gauges(kiosk):
    return kiosk.status()["games"][0]["gauges"]


def test_a_message_wakes_a_game_and_is_no_visitor(kiosk):
    kiosk.start("--", "listener")
    kiosk.ctl("send", "notice", 'Gate "B"\n$(x) %s é')
    kiosk.ctl("send", "degrees", "-3")
    kiosk.ctl("send", "degrees", "-3")
    kiosk.ctl("send", "long", "x" * 2000)
    assert heard(kiosk, 4) == ['notice [Gate "B"%0a$(x) %s %c3%a9]', "degrees [-3]", "degrees [-3]",
                               "long [2000 bytes, to xx]"]
    assert {"visits": 0, "visitor": False, "last_input": None}.items() <= kiosk.status().items()


def test_a_file_wakes_a_game_too(kiosk):
    kiosk.start("--", "listener", "--file", kiosk.folder / "data")
    until(lambda: "No such file" in kiosk.log())
    (kiosk.folder / "data").write_text("fresh")
    (kiosk.folder / "data").chmod(0o644)
    until(lambda: "file f [fresh]" in kiosk.log())


def test_a_game_that_starts_later_gets_the_last_value_of_each_key(kiosk):
    kiosk.start("--", "listener")
    for key, value in ("a", "old"), ("b", "kept"), ("c", "gone"), ("a", "new"), ("c", ""):
        kiosk.ctl("send", key, value)
    assert heard(kiosk, 5)[-1] == "c []"
    kiosk.ctl("restart")
    heard(kiosk, 7)
    kiosk.ctl("send", "d", "live")
    assert heard(kiosk, 8)[5:] == ["b remembered [kept]", "a remembered [new]", "d [live]"]


def test_a_game_that_is_away_hears_all_when_it_is_back(kiosk):
    kiosk.start("--", "listener")
    kiosk.ctl("lock")
    for value in "123":
        kiosk.ctl("send", "n", value)
    assert " message " not in kiosk.log()
    kiosk.ctl("unlock")
    assert heard(kiosk, 3) == ["n [1]", "n [2]", "n [3]"]


def test_a_game_that_does_not_read_holds_nobody_up_and_gets_each_last_value(kiosk):
    pid = kiosk.start(config="[kiosk]\n[game a]\ncommand = listener\nhang_time = 60s")["pid"]
    os.kill(pid, signal.SIGSTOP)
    for number in range(90):
        kiosk.ctl("send", f"k{number % 3}", f"{number:>2000}")
    os.kill(pid, signal.SIGCONT)
    until(lambda: " 89]" in kiosk.log())
    last = {line[:2]: int(line[-3:-1]) for line in heard(kiosk, 3)}
    assert last == {"k0": 87, "k1": 88, "k2": 89}


def test_mistakes_in_a_send_are_named_and_keys_are_bounded(kiosk):
    kiosk.start("--", "listener")
    for words, cause in [((), "KEY VALUE"), (("k",), "KEY VALUE"), (("k", "a", "b"), "quotes"),
                         (("", "v"), "1 to 63"), (("k" * 64, "v"), "1 to 63"),
                         (("k", "v" * 2001), "at most 2000")]:
        assert cause in kiosk.ctl("send", *words, status=2).stderr
    for number in range(64):
        kiosk.ctl("send", number, "v")
    assert "at most 64 keys" in kiosk.ctl("send", "more", "v", status=1).stderr
    kiosk.ctl("send", 7, "")
    kiosk.ctl("send", "more", "v")


def test_gauges_are_in_the_status_and_the_metrics_while_their_game_runs(kiosk):
    kiosk.start(config="[kiosk]\n[game a]\ncommand = listener")
    for key, value in ("=age_seconds", 1), ("=gone", 1), ("=age_seconds", 2.5), ("=gone", "nan"):
        kiosk.ctl("send", key, value)
    kiosk.ctl("send", '=x"} 1', 1)
    until(lambda: gauges(kiosk) == {"age_seconds": 2.5} and "cannot name a gauge" in kiosk.log())
    metrics = kiosk.ctl("metrics").stdout
    assert '\ntearless_game_value{game="a",name="age_seconds"} 2.5\n' in metrics
    assert "  age_seconds: 2.5\n" in kiosk.ctl("status").stdout
    if shutil.which("promtool"):
        subprocess.run(["promtool", "check", "metrics"], input=metrics, text=True, check=True)

    for key in "=age_seconds", "=gone":
        kiosk.ctl("send", key, "")
    kiosk.ctl("restart")
    until(lambda: kiosk.log().count("listening") == 2)
    assert gauges(kiosk) == {}


FORGER = """
import struct, sys
from wire import Wire
wire = Wire()
wire.greet(64, 36)
count, gauges = eval(sys.argv[1])
wire.say(7, struct.pack("=II", count, 0) + b"".join(struct.pack("=64sd", *each) for each in gauges))
wire.wait_for(None)
"""


@pytest.mark.parametrize("forged", [
    """1, [(b'a"} 1', 1)]""", "1, [(b'a' * 64, 1)]", "1, [(b'', 1)]", "2, [(b'a', 1)] * 2",
    "1, [(b'a', float('nan'))]", "2, [(b'a', 1)]", "33, [(b'a%d' % n, 1) for n in range(33)]",
])
def test_a_game_that_forges_its_gauges_is_ended(kiosk, forged):
    script = kiosk.programs / "forger.py"
    script.write_text(FORGER)
    script.chmod(0o644)
    kiosk.spawn("--", sys.executable, "-B", script, forged)
    status = kiosk.reach(lambda status: status["last_exit"])
    assert status["last_exit"]["cause"] == "protocol" and status["games"][0]["gauges"] == {}


@pytest.mark.skipif(not (BUILD / "demos/board/tearless-board").exists(), reason="the board is not built")
def test_the_board_sleeps_when_it_is_still_and_tells_the_age_of_its_data(kiosk):
    board = shutil.copytree(BUILD / "demos/board/assets", kiosk.folder / "board")
    for file in "demos/board/tearless-board", "engine/libtearless.so.1", "engine/libtearless-audio.so.1":
        shutil.copy(BUILD / file, board)
    data = board / "trains.json"
    data.write_text('{"departures": []}')
    os.utime(data, (0, time.time() - 1000))
    for path in board, *board.iterdir():
        path.chmod(0o755)
    kiosk.environment["LD_LIBRARY_PATH"] = str(board)
    pid = kiosk.start("--", board / "tearless-board", "--quiet", data)["pid"]
    assert 1000 <= until(lambda: gauges(kiosk).get("data_age_seconds")) < 1100

    def sleeps_in_a_second():
        def sleeps():
            return int(re.search(r"\nvoluntary.*\s(\d+)", Path(f"/proc/{pid}/status").read_text())[1])
        before = sleeps()
        time.sleep(1)
        return sleeps() - before
    until(lambda: sleeps_in_a_second() < 15)
    data.write_text("{")
    until(lambda: gauges(kiosk)["data_broken"] == 1)
    data.write_text('{"departures": []}')
    until(lambda: gauges(kiosk)["data_broken"] == 0 and gauges(kiosk)["data_age_seconds"] < 100)
