import re
import signal
import subprocess
from pathlib import Path

import pytest
from conftest import DEMOS, demo, run
from PIL import Image, ImageChops


def shot(name, *flags):
    run(demo(name), "--screenshot", "shot.png", *flags)
    with Image.open("shot.png") as image:
        return image.convert("RGB")


def same(a, b):
    return a.size == b.size and a.tobytes() == b.tobytes()


@pytest.mark.parametrize("name", DEMOS)
def test_a_demo_draws_the_same_with_any_threads_and_without_simd(name):
    frames = ("--frames", 600 if name == "starfield" else 100)
    first = shot(name, *frames, "--threads", 1)
    assert len(first.getcolors(1 << 24)) > 10
    assert same(first, shot(name, *frames, "--threads", 2))
    assert same(first, shot(name, *frames, "--simd", "off"))


def test_the_seed_chooses_the_game():
    first = shot("starfield", "--frames", 200, "--seed", 7)
    assert same(first, shot("starfield", "--frames", 200, "--seed", 7))
    assert not same(first, shot("starfield", "--frames", 200, "--seed", 8))


def test_whole_scaling_and_rotation_match_pillows():
    small = shot("hello", "--frames", 1)
    assert small.size == (320, 180)
    large = small.resize((1920, 1080), Image.NEAREST)
    assert same(large, shot("hello", "--frames", 1, "--mode", "1920x1080"))
    for degrees in (90, 180, 270):
        assert same(small.rotate(-degrees, expand=True),
                    shot("hello", "--frames", 1, "--rotate", degrees))

    boxed = Image.new("RGB", (1366, 768))
    boxed.paste(small.resize((1280, 720), Image.NEAREST), (43, 24))
    assert same(boxed, shot("hello", "--frames", 1, "--mode", "1366x768", "--scaling", "integer"))


def test_stats_are_drawn_in_the_top_left_corner_and_nowhere_else():
    flags = ("--frames", 3, "--mode", "1280x720", "--scaling", "native")
    changed = ImageChops.difference(shot("hello", *flags), shot("hello", *flags, "--stats"))
    left, top, right, bottom = changed.getbbox()
    assert (left, top) == (0, 0) and right < 640 and bottom < 120
    assert changed.getextrema()[1][1] > 200, "there is bright text on the box"


def test_stats_end_with_one_line_on_standard_error():
    done = run(demo("starfield"), "--frames", 30, "--stats")
    assert done.stdout == ""
    assert re.fullmatch(r"frames=30 flips=30 missed=0 fps=[\d.]+ p50_ms=[\d.]+ p99_ms=[\d.]+\n",
                        done.stderr)


@pytest.mark.parametrize("fps, frames, ticks", [(2, 3, 90), (25, 26, 63), (60, 7, 7), (144, 7, 7)])
def test_fps_leaves_frames_out_and_runs_every_tick(fps, frames, ticks):
    assert same(shot("starfield", "--fps", fps, "--frames", frames),
                shot("starfield", "--frames", ticks))


def test_fps_moves_neither_a_capture_nor_the_end_of_a_replay():
    Path("a.replay").write_text("100 end\n")
    done = run(demo("hello"), "--replay", "a.replay", "--fps", 2, "--capture", 45, "--stats")
    assert done.stderr.startswith("frames=5 "), "after ticks 30, 45, 60, 90 and 100"
    assert Path("45.png").exists()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_ends_the_run_cleanly_with_its_screenshot(number):
    with subprocess.Popen([demo("starfield"), "--trace", "--screenshot", "shot.png"],
                          stdout=subprocess.PIPE,
                          preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)) as game:
        game.stdout.readline()
        game.send_signal(number)
        game.communicate(timeout=60)
    assert game.returncode == 0
    assert Path("shot.png").stat().st_size > 0


def test_mistakes_are_named_and_change_the_status():
    assert '"--fast"' in run(demo("hello"), "--fast", status=2).stderr
    assert "\x1b" not in run(demo("hello"), "--\x1b[2J", status=2).stderr
    for path in ("nowhere/shot.png", "/dev/full"):
        assert f"{path}: cannot be written" in run(demo("hello"), "--frames", 1, "--screenshot",
                                                   path, status=1).stderr


def test_hello_at_1080p_needs_under_25_mb_besides_its_buffer():
    peak_kib = int(run("/usr/bin/time", "-f", "%M", demo("hello"), "--frames", 100,
                       "--mode", "1920x1080").stderr)
    assert peak_kib * 1024 - 1920 * 1080 * 4 < 25e6


def test_hello_loads_no_gl_mesa_or_x_library(monkeypatch):
    monkeypatch.setenv("LD_DEBUG", "files")
    loaded = set(re.findall(r"file=(\S+)", run(demo("hello"), "--frames", 1).stderr))
    assert any(name.startswith("libdrm") for name in loaded)
    assert not [name for name in loaded
                if re.match(r"lib(E?GL|gbm|glapi|gallium|X|xcb|wayland|SDL|fontconfig)", name)]
