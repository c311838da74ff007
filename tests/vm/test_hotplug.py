"""Monitors that come and go."""

import pytest

import console
from screen import APIS_IF_FULL, GAME, headless_picture, wait_for_picture, wait_for_ticks


@pytest.mark.parametrize("api", APIS_IF_FULL)
def test_a_monitor_that_is_unplugged_is_lit_again_when_it_returns(start, build, vkms, api):
    game = start(GAME, "--kms-api", api)
    wait_for_ticks(game)
    vkms.plug(False)
    game.expect("no monitor is connected")
    wait_for_ticks(game)
    assert "crtc" not in vkms.state()
    vkms.plug(True)
    wait_for_picture(vkms.scanout, headless_picture(build, "1024x768"))
    assert game.stop() == 0


def test_a_game_starts_with_no_monitor_and_lights_the_one_that_comes(start, build, vkms):
    vkms.plug(False)
    game = start(GAME)
    game.expect("no monitor is connected")
    wait_for_ticks(game)
    vkms.plug(True)
    game.expect("size 1024x768")
    wait_for_picture(vkms.scanout, headless_picture(build, "1024x768"))


@pytest.mark.full
def test_a_monitor_that_went_while_the_game_was_away_is_waited_for(start, build, vkms):
    game = start(GAME)
    wait_for_ticks(game)
    console.switch_to(2)
    vkms.plug(False)
    console.switch_to(1)
    game.expect("no monitor is connected")
    vkms.plug(True)
    wait_for_picture(vkms.scanout, headless_picture(build, "1024x768"))


@pytest.mark.full
def test_news_that_changes_nothing_leaves_the_picture_alone(start, build, vkms):
    game = start(GAME)
    wait_for_picture(vkms.scanout, headless_picture(build, "1024x768"))
    before = vkms.state()
    vkms.plug(True)
    wait_for_ticks(game)
    assert vkms.state() == before
