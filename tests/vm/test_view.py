"""`tearless view` on a real display."""

import pytest
from PIL import Image

from guest import host, wait_until
from input_rig import bare_rig  # noqa: F401


@pytest.mark.parametrize("key", ["esc", pytest.param("q", marks=pytest.mark.full)])
def test_view_shows_a_photograph_until_a_key_quits(bare_rig, build, start, tmp_path, key):
    def shown():
        picture = bare_rig.scanout()
        return picture and [
            picture.getpixel((picture.width * x // 100, picture.height // 2))
            for x in (11, 14, 86, 89)] == [black, grey, grey, black]

    black, grey = (0, 0, 0), (90, 90, 90)
    Image.new("RGB", (900, 900), grey).save(tmp_path / "square.jpg")
    viewer = start(build / "engine/cli/tearless", "view", tmp_path / "square.jpg",
                   "--backend", "kms", "--mode", "640x480")
    wait_until(shown, "the picture is in the middle of the screen")
    host("key", key)
    assert viewer.wait() == 0
    assert "console-guard" not in viewer.output
