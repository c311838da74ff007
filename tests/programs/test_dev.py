import shutil
from pathlib import Path

import pytest
from conftest import BUILD, SOURCE, run
from PIL import Image


@pytest.fixture
def dev(tmp_path):
    """./dev in a tree that needs no package and whose demo is built already."""
    top = tmp_path / "a clone"
    (top / ".ci/packages").mkdir(parents=True)
    for name in ("tools", "build", "seat"):
        (top / ".ci/packages" / name).write_text("")
    (top / "demos").symlink_to(SOURCE / "demos")
    play = top / "build-play"
    play.mkdir()
    (play / "demos").symlink_to(BUILD / "demos")
    (play / "build.ninja").write_text("")
    (play / "dev-options").write_text("-Dtests=disabled ")
    return shutil.copy(SOURCE / "dev", top)


def test_with_no_display_play_runs_headless_writes_a_picture_and_says_so(dev, monkeypatch):
    if Path("/dev/dri").exists():
        pytest.skip("this machine has a display, which ./dev play would take")
    monkeypatch.delenv("TEARLESS_BACKEND")
    monkeypatch.delenv("PKG_CONFIG_PATH", raising=False)
    assert "headless. Its last frame is in starfield.png" in run(dev, "play", "--frames", 5).stdout
    assert Image.open("starfield.png").size == (960, 540)
    assert "in my ship.png" in run(dev, "play", "hello", "--screenshot", "my ship.png").stdout
    assert Image.open("my ship.png").size == (320, 180)


def test_an_unknown_demo_is_refused_with_the_names_of_the_others(dev):
    assert "hello starfield" in run(dev, "play", "pong", status=2).stderr
