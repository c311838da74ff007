"""The duel, played by scripted input."""

from pathlib import Path

import pytest
from conftest import demo, run
from PIL import Image


def play(lines, frames, *flags):
    Path("play.replay").write_text("\n".join(lines) + "\n")
    run(demo("duel"), "--replay", "play.replay", "--frames", frames, "--saves", ".",
        "--screenshot", "last.png", *flags)
    return Image.open("last.png").convert("RGB")


def health(picture):
    """The share of each bar that is bright."""
    return [sum(picture.getpixel((480 + way * x, 28))[1] > 200 for x in range(50, 380)) / 330
            for way in (-1, 1)]


def test_kicking_by_touch_beats_the_easy_computer_and_the_win_is_saved():
    choose_easy = ["5 tap 580 510", "10 tap 580 510", "15 tap 180 510"]
    play(choose_easy + [f"{tick} tap 800 450" for tick in range(120, 2400, 8)], 2400)
    saves = Path("duel.saves").read_text()
    assert 'save "skill" 0' in saves and 'save "wins" 1' in saves


@pytest.mark.parametrize("fireball, hurt", [("key h", 1), ("key l", 0), ("pad 0 east", 1),
                                            ("pad 1 east", 0)])
def test_each_of_two_players_has_keys_and_a_pad(fireball, hurt):
    bars = health(play(["5 key right", "10 key enter", f"120 {fireball}"], 200))
    assert bars[not hurt] == 1 and 0.85 < bars[hurt] < 0.96


def test_a_key_takes_over_from_the_computer_and_a_pause_stops_the_fight():
    assert min(health(play([], 600))) < 0.96
    assert health(play(["590 key f"], 600)) == [1, 1]
    paused = ["5 key enter", "200 key escape"]
    assert play(paused, 210).tobytes() == play(paused, 400).tobytes()
    assert play([*paused, "220 pad 0 east"], 400).tobytes() != play(paused, 400).tobytes()


def test_the_flag_and_the_key_show_the_boxes():
    by_flag = play([], 60, "--boxes")
    assert by_flag.tobytes() == play(["1 key b"], 60).tobytes() != play([], 60).tobytes()
