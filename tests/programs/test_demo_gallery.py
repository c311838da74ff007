import re
import wave
from array import array
from pathlib import Path

import pytest
from conftest import DEMOS, demo, run

pytestmark = pytest.mark.skipif("gallery" not in DEMOS, reason="3D was not built")

GAME = demo("gallery")
ORRERY, GRAMOPHONE, KEEPER = 1 << 0, 1 << 3, 1 << 8


def play(lines, *arguments):
    """Returns what is saved after it."""
    Path("a.replay").write_text("\n".join(lines))
    run(GAME, "--replay", "a.replay", "--saves", "saves", *arguments)
    saved = "".join(path.read_text() for path in Path("saves").glob("*.saves"))
    return {name: float(value) for name, value in re.findall(r'"(\w+)" ([\d.]+)', saved)}


@pytest.mark.parametrize("press", ["key space", "pad 0 south", "click 580 330", "tap 580 330"])
def test_each_kind_of_input_picks_the_orrery(press):
    assert play([f"1 {press}", "4 end"], "--from", 7) == {"found": ORRERY}


@pytest.mark.parametrize("end, saves", [("up", {"found": ORRERY}), ("cancel", {})])
def test_a_palm_picks_nothing(end, saves):
    assert play(["1 finger 0 down 580 330", f"2 finger 0 {end}", "5 end"], "--from", 7) == saves


def test_a_drag_looks_about_and_picks_nothing():
    assert play(["1 swipe 580 330 to 560 330 for 3", "8 end"], "--from", 7) == {}


@pytest.mark.parametrize("turn", ["key right for 11", "pad 0 right-stick-right 1 for 11",
                                  "swipe 900 200 to 690 200 for 4"])
def test_each_kind_of_input_turns_to_the_lamplighter(turn):
    assert play([f"1 {turn}", "13 key space", "15 end"], "--from", 8) == {"found": KEEPER}


def test_finds_add_up_across_runs_until_they_are_forgotten():
    play(["1 key space", "3 end"], "--from", 7)
    assert play(["1 key space", "3 end"], "--from", 38) == {"found": ORRERY | GRAMOPHONE}
    forget = ["1 key escape", "4 key down", "6 key down", "8 key down", "10 key enter", "14 end"]
    assert play(forget) == {"found": 0}


@pytest.mark.parametrize("seconds, saved", [(20, {}), (31, {"found": ORRERY})])
def test_a_visitor_who_is_left_alone_is_taken_back_to_the_tour(seconds, saved):
    look_away = "1 swipe 200 200 to 1100 200 for 2"
    assert play([look_away, f"6 idle {seconds}", "9 key space", "11 end"], "--from", 7) == saved


def loudness(*lines):
    play([*lines, "40 end"], "--from", 38, "--audio-out", "heard.wav")
    with wave.open("heard.wav") as heard:
        samples = array("h", heard.readframes(heard.getnframes()))[-16000:]
    return [sum(map(abs, samples[side::2])) for side in (0, 1)]


def test_the_gramophone_is_heard_on_the_side_where_it_is():
    left, right = loudness("1 swipe 1100 200 to 200 200 for 2")
    assert left > 2 * right > 0
    left, right = loudness("1 swipe 200 200 to 1100 200 for 2")
    assert right > 2 * left > 0
