"""Live data in headless runs, typed replays and a window, and --clock."""
import datetime
import os
import subprocess
import time
import zoneinfo
from pathlib import Path

import pytest

from conftest import BUILD, run
from test_window import server  # noqa: F401

LISTENER = BUILD / "tests/live/listener"


def heard(*flags, replay=None, **options):
    if replay is not None:
        Path("typed.replay").write_text(replay)
        flags = "--replay", "typed.replay", *flags
    return run(LISTENER, *flags, **options).stdout.splitlines()[1:]


def test_headless_the_first_events_come_in_the_next_tick_in_the_order_of_starting():
    Path("pictures").mkdir()
    Path("pictures/a").write_text("abc")
    assert heard("--frames", 2, "--jobs", "--file", "pictures/a", "--folder", "pictures") == [
        "the job ran", "0 job bytes [answer]", "0 job object [object]", "0 file f [abc]",
        "0 folder d [a:3;]"]


TYPED = """
0 file f modified 2026-05-04T09:30Z two words  # and a comment
1 FILE f bytes 00ff0a
2 file f from beside.txt
3 file f failed "it is gone"
4 folder d b size 2 "a b" size 1 modified 12.5 unfinished folder c
5 feed s opened
5 feed s lost 3 "closed"
5 feed s failed unplugged
6 job bytes 42
7 job object made
8 send notice remembered Hello
8 send notice
9 clock 2026-10-25 02:59:59+02:00 CEST
10 end
"""
SOURCES = "--jobs", "--file", "real", "--folder", ".", "--port", "real"


def test_a_typed_replay_can_say_all_of_it_and_its_recording_says_the_same():
    Path("real").write_text("never read")
    Path("beside.txt").write_bytes(b"a\r\n")
    events = heard(*SOURCES, "--record", "first", replay=TYPED)
    assert events == [
        "0 file f [two words]", "1 file f [%00%ff%0a]", "2 file f [a%0d%0a]", "3 file f [it is gone]",
        "4 folder d [a b:1;b:2;c:0;]", "5 opened s []", "5 data s [closed]", "5 closed s [unplugged]",
        "6 job bytes [42]", "7 job object [object]", "8 message notice remembered [Hello]",
        "8 message notice []", "9 clock  []", "9 now 2026-10-25 02:59:59 day 7 +7200 CEST"]
    Path("beside.txt").unlink()
    assert heard("--replay", "first", "--record", "second") == events
    assert Path("first").read_text() == Path("second").read_text()
    assert 'file "f" modified 1777887000.0 "two words"' in Path("first").read_text()


def test_what_a_typed_replay_leaves_out_is_read_as_an_asset_or_stays_silent():
    Path("real").write_text("from the disk")
    assert heard("--jobs", "--file", "real", "--port", "real", replay="3 end") == [
        "0 job object [object]", "0 file f [from the disk]"]


@pytest.mark.parametrize("line, cause", [
    ("1 file", "a name"), ("1 file f", "from FILE"), ("1 file f bytes 0", "hexadecimal"),
    ("1 file f from nowhere", "not found"), ("1 file f modified noon x", "not a time"),
    ("1 folder d a size big", "the size"), ("1 feed s opened wide", "end of the line"),
    (f"1 send {'k' * 64} v", "1 to 63"), ("clock 2026-13-01", "not a time"),
])
def test_a_mistake_in_a_line_is_named(line, cause):
    Path("typed.replay").write_text(f"\n{line}\n")
    said = run(LISTENER, "--replay", "typed.replay", status=1).stderr
    assert "typed.replay:2: " in said and cause in said


def test_a_line_for_a_source_that_the_game_lacks_is_reported():
    Path("typed.replay").write_text("1 file timetabel x\n1 job bytes made")
    done = run(LISTENER, "--jobs", "--replay", "typed.replay")
    assert '"timetabel"' in done.stderr and '"bytes"' in done.stderr and "\n1 " not in done.stdout


def test_a_pinned_clock_runs_by_ticks_and_sleep_in_any_zone(monkeypatch):
    monkeypatch.setenv("TZ", "Asia/Tokyo")
    assert heard("--time", 60, "--frames", 61) == [
        "0 now 2026-01-01 12:00:00 day 4 +0 UTC", "60 now 2026-01-01 12:00:01 day 4 +0 UTC"]
    assert heard("--time", 60, "--clock", "1999-12-31T23:59-05:00", replay="30 idle 59.5\n61 end") == [
        "0 now 1999-12-31 23:59:00 day 5 -18000 ", "60 now 2000-01-01 00:00:00 day 6 -18000 "]
    assert heard("--time", 1, "--frames", 1, "--clock", "unset") == [
        "0 now 1970-01-01 00:00:00 day 4 +0 unset"]
    assert "2026-05-04T09:30" in run(LISTENER, "--clock", "9:30", status=2).stderr


@pytest.mark.parametrize("zone", ["Asia/Kathmandu", "America/St_Johns"])
def test_the_real_clock_is_the_machines_and_is_recorded(monkeypatch, zone):
    if zone not in zoneinfo.available_timezones():
        pytest.skip("tzdata is not installed")
    monkeypatch.setenv("TZ", zone)
    before = datetime.datetime.now(zoneinfo.ZoneInfo(zone)).replace(microsecond=0)
    line, = heard("--time", 1, "--frames", 1, "--clock", "real", "--record", "r")
    told = datetime.datetime.fromisoformat(line[6:25]).replace(tzinfo=before.tzinfo)
    assert before <= told <= datetime.datetime.now(before.tzinfo)
    assert line.endswith(f"day {told.isoweekday()} {told.utcoffset().total_seconds():+.0f} {told.tzname()}")
    monkeypatch.setenv("TZ", "UTC")
    assert heard("--replay", "r", "--clock", "2000-01-01") == [line]


def test_a_job_that_never_returns_does_not_keep_a_game_from_ending():
    game = subprocess.Popen([LISTENER, "--hang"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    assert {game.stdout.readline(), game.stdout.readline()} == {"listening\n", "hanging\n"}
    game.terminate()
    assert "a job is still running" in game.communicate(timeout=30)[1] and game.returncode == 0


@pytest.mark.skipif(not os.path.exists("/usr/bin/Xvfb"), reason="Xvfb is not installed")
def test_a_file_wakes_a_game_in_a_window(server, monkeypatch):  # noqa: F811
    monkeypatch.setenv("DISPLAY", server[0])
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    game = subprocess.Popen(["timeout", "30", LISTENER, "--backend", "window", "--watch", "--file", "data"],
                            stdout=subprocess.PIPE, text=True)
    try:
        assert game.stdout.readline() == "listening\n" and "No such file" in game.stdout.readline()
        time.sleep(0.2)
        Path("data").write_text("fresh")
        assert game.stdout.readline().endswith("file f [fresh]\n")
    finally:
        game.terminate()
        game.wait()
