import re
import string
from pathlib import Path

import pytest
from conftest import demo, run

GAME = demo("cards")
LETTERS = string.ascii_uppercase + string.ascii_lowercase
STOCK = "175 57"


def column(number, y=440):
    """On a screen of 640 x 480. Below a column's cards, a press is for its top one."""
    return f"{175 + 71 * number} {y}"


def stacked(*first):
    """A deck whose columns give up the aces, then the twos, and so on; unless others are first."""
    cards = [LETTERS[suit * 13 + rank] for rank in range(13) for suit in range(4)]
    cards = [*first, *(card for card in cards if card not in first)]
    by_turn = [(c - turn, c) for turn in range(7) for c in range(turn, 7)]
    return "".join(cards[by_turn.index(place)] for place in sorted(by_turn)) + "".join(cards[28:])


# The seven, six and five on top of the first columns: black, red and black.
RUN = stacked("G", "S", "E")


def play(lines, deck=None):
    """Returns what is saved after it."""
    saves = Path("saves/cards.saves")
    if deck:
        saves.parent.mkdir(exist_ok=True)
        saves.write_text(f'tearless-saves 1\nsave "deck" "{deck}"\nend\n')
    Path("a.replay").write_text("\n".join(["screen 640x480", "80 key f1", *lines]))
    run(GAME, "--replay", "a.replay", "--saves", "saves")
    return dict(re.findall(r'^save "(.+?)" "?(\w*)', saves.read_text(), re.M))


def keys(names):
    return [f"+5 key {name}" for name in names.split()]


def test_taps_clear_the_columns_and_the_game_finishes_itself():
    taps = [f"+20 tap {column(c)}" for turn in range(6) for c in range(turn, 7)]
    saved = play([*taps, "+900 end"], stacked())
    assert saved["wins"] == "1"
    assert saved["fewest-moves"] == str(52 + 24)
    assert play([])["moves"] == "", "a won deal is not taken up again"


@pytest.mark.parametrize("drag", ["drag", "swipe"])
def test_a_card_and_then_a_run_are_dragged(drag):
    saved = play([f"+20 {drag} {column(2, 180)} to {column(1, 200)}",
                  f"+40 {drag} {column(1, 130)} to {column(0, 190)}"], RUN)
    assert saved["moves"] == "IHB" + "HGC"


def test_a_cancelled_touch_moves_no_card():
    touch = [f"+20 finger 0 down {column(2, 180)}", f"+5 finger 0 move {column(1, 200)}"]
    untouched = play(["+40 end"], RUN)
    assert play([*touch, "+5 finger 0 cancel"], RUN) == untouched
    assert play([*touch, "+5 finger 0 up"], RUN) != untouched


def test_a_drop_that_breaks_the_rules_and_a_tap_with_nowhere_to_go_change_nothing():
    assert play([f"+20 drag {column(2, 180)} to {column(0, 180)}",
                 f"+40 click {column(0, 150)}"], RUN)["moves"] == ""


def test_keys_lift_a_card_and_send_a_run():
    assert play(keys("down right right space left space up enter tab"), RUN)["moves"] == "IHBHGCABB"


def test_a_pad_plays_and_undoes():
    presses = "south dpad-down dpad-right west right-shoulder east".split()
    assert play([f"+5 pad 0 {control}" for control in presses], RUN)["moves"] == "ABBHGB"


def test_quick_taps_each_draw_and_the_button_undoes():
    assert play([*[f"+3 tap {STOCK}"] * 3, "+5 tap 70 370"], RUN)["moves"] == "ABB" * 2


def test_the_menu_deals_again_and_draws_three():
    saved = play(keys("tab escape down down enter up enter"), RUN)
    assert (saved["draw"], saved["moves"]) == ("3", "")
    assert saved["deck"] != RUN and sorted(saved["deck"]) == sorted(RUN)


def last_frame(*lines):
    Path("a.replay").write_text("\n".join(["screen 320x240", *lines]))
    run(GAME, "--replay", "a.replay", "--screenshot", "a.png")
    return Path("a.png").read_bytes()


def test_it_plays_itself_only_after_20_seconds_however_they_were_slept():
    dealt = last_frame("100 end")
    assert last_frame("1190 end") == dealt
    assert last_frame("1400 end") != dealt
    assert last_frame("100 idle 15", "200 end") == dealt
    assert last_frame("100 idle 19", "200 end") != dealt


def test_a_game_under_way_waits_longer_and_comes_back_at_a_touch():
    mine = last_frame("80 key tab", "200 end")
    assert last_frame("80 key tab", "100 idle 100", "400 end") == mine
    assert last_frame("80 key tab", "100 idle 120", "400 end") != mine
    assert last_frame("80 key tab", "100 idle 120", "400 tap 112 20", "500 key f1",
                      "600 end") == mine


def test_it_makes_no_flips_while_nothing_moves():
    def flips(frames):
        line = run(GAME, "--mode", "320x240", "--frames", frames, "--stats").stderr
        stats = {name: float(value) for name, value in re.findall(r"(\w+)=([\d.]+)", line)}
        return stats["flips"], frames / stats["fps"]

    (dealing, _), (still, seconds) = flips(100), flips(1150)
    assert 30 < dealing < 100
    # The overlay of --stats changes twice in each real second.
    assert still <= dealing + 2 * seconds + 1
