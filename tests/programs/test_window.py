"""A game in a window on a real X server, with input from xdotool."""
import os
import re
import shutil
import struct
import subprocess
import time
from pathlib import Path

import pytest
from PIL import Image

from conftest import SOURCE, demo, run

pytestmark = pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xdotool")),
                                reason="Xvfb and xdotool are not installed")


def until(condition):
    deadline = time.monotonic() + 30
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder, (reader, writer) = tmp_path_factory.mktemp("x"), os.pipe()
    xvfb = subprocess.Popen(["Xvfb", "-displayfd", str(writer), "-screen", "0", "800x600x24", "-fbdir",
                             folder, "-nolisten", "tcp", "-noreset", "-nocursor"], pass_fds=[writer],
                            stderr=subprocess.DEVNULL)
    os.close(writer)
    with os.fdopen(reader) as number:
        yield ":" + number.readline().strip(), folder / "Xvfb_screen0"
    xvfb.terminate()
    xvfb.wait()


def xdo(*words):
    return run("xdotool", *words).stdout


class Game:
    def __init__(self, memory, name, *flags):
        self.memory, self.recording = memory, Path(f"{name}.replay")
        self.process = subprocess.Popen([demo(name), "--record", self.recording, *flags])
        self.window = until(lambda: subprocess.run(
            ["xdotool", "search", "--onlyvisible", "--pid", str(self.process.pid)],
            capture_output=True, text=True).stdout.strip())
        xdo("windowfocus", "--sync", self.window)

    def box(self):
        place = dict(line.split("=") for line in xdo("getwindowgeometry", "--shell", self.window).split())
        x, y, width, height = (int(place[key]) for key in ("X", "Y", "WIDTH", "HEIGHT"))
        return x, y, x + width, y + height

    def picture(self):
        """From the server's own memory, which is a file in xwd's format."""
        xwd = self.memory.read_bytes()
        header = struct.unpack(">25I", xwd[:100])
        pixels = xwd[header[0] + 12 * header[19]:]
        return Image.frombytes("RGB", header[4:6], pixels, "raw", "BGRX", header[12]).crop(self.box()).tobytes()

    def heard(self, pattern):
        return until(lambda: self.recording.exists() and re.search(pattern, self.recording.read_text(), re.S))

    def quit(self):
        xdo("key", "ctrl+c")
        assert self.process.wait(30) == 0


@pytest.fixture
def start(server, monkeypatch):
    monkeypatch.setenv("DISPLAY", server[0])
    monkeypatch.setenv("TEARLESS_BACKEND", "window")
    for name in "WAYLAND_DISPLAY", "SDL_VIDEODRIVER":
        monkeypatch.delenv(name, raising=False)
    xdo("mousemove", 799, 599)
    games = []
    yield lambda *words: games.append(Game(server[1], *words)) or games[-1]
    for game in games:
        game.process.kill()
        game.process.wait()


def pixels_of(path):
    return Image.open(path).convert("RGB").tobytes()


def headless(name, *flags):
    run(demo(name), "--backend", "headless", "--screenshot", "headless.png", *flags)
    return pixels_of("headless.png")


def test_the_window_shows_the_headless_pixels_at_each_size_that_it_is_given(start):
    game = start("hello")
    until(lambda: game.picture() == headless("hello", "--mode", "640x360", "--frames", 1))
    xdo("windowsize", "--sync", game.window, 501, 403)
    until(lambda: game.picture() == headless("hello", "--mode", "501x403", "--frames", 1))


def test_keys_text_and_the_mouse_reach_the_game_and_replay_to_the_same_frame(start):
    game = start("hello", "--screenshot", "last.png")
    left, top, _, _ = game.box()
    xdo("keydown", "Right", "sleep", "0.2", "keyup", "Right", "key", "shift+z",
        "mousemove", left + 200, top + 100, "click", 3, "click", 5)
    game.heard(r'key right down.*key right up.*key left-shift down.*key z down.*text "?Z'
               r".*mouse move 100\.\d+ 50\.\d+.*mouse right down.*mouse right up.*wheel -?0 1")
    game.quit()
    assert headless("hello", "--replay", game.recording) == pixels_of("last.png")


def test_a_run_recorded_on_vkms_replays_to_the_same_frame_in_a_window(start):
    golden = SOURCE / "tests/demos/golden"
    run(demo("hello"), "--replay", golden / "hello-vkms.replay", "--mode", "640x480", "--screenshot", "last.png")
    assert pixels_of("last.png") == pixels_of(golden / "hello-vkms-last.png")


def test_losing_focus_releases_the_keys_and_pauses_the_game(start):
    game = start("starfield", "--mode", "320x180")
    xdo("windowmove", "--sync", game.window, 0, 0, "keydown", "Left")
    game.heard("key left down")
    start("hello", "--mode", "100x100")
    xdo("keyup", "Left")

    def is_still():
        before = game.picture()
        time.sleep(0.4)
        return game.picture() == before and before
    paused = until(is_still)
    xdo("windowfocus", "--sync", game.window)
    game.heard(r"key left up.*back")
    game.heard(r"away.*back")
    until(lambda: game.picture() != paused)


def test_sdl_is_loaded_only_for_a_window_and_a_dead_desktop_is_named(monkeypatch):
    assert "SDL" not in run("ldd", demo("hello")).stdout
    monkeypatch.setenv("DISPLAY", "/nowhere:0")
    monkeypatch.setenv("WAYLAND_DISPLAY", "/nowhere")
    assert "cannot open a window" in run(demo("hello"), "--backend", "window", status=1).stderr


@pytest.mark.skipif(not shutil.which("weston"), reason="weston is not installed: ./dev test --full installs it")
def test_a_compositor_with_no_seat_is_passed_over_for_x11_or_named(server, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    monkeypatch.setenv("WAYLAND_DISPLAY", "seatless")
    for name in "DISPLAY", "SDL_VIDEODRIVER":
        monkeypatch.delenv(name, raising=False)
    weston = subprocess.Popen(["weston", "--no-config", "--backend=headless-backend.so",
                               "--shell=kiosk-shell.so", "--socket=seatless"],
                              stderr=subprocess.DEVNULL)
    try:
        until((tmp_path / "seatless").exists)
        game = demo("hello"), "--backend", "window", "--frames", "1"
        assert "compositor has no seat" in run(*game, status=1).stderr
        monkeypatch.setenv("DISPLAY", server[0])
        run(*game)
    finally:
        weston.terminate()
        weston.wait()
