import os
import re
import shutil
from pathlib import Path

import pytest
from conftest import ALL_DEMOS, BUILD, SOURCE, run
from PIL import Image


@pytest.fixture
def dev(tmp_path, monkeypatch):
    """./dev in a tree that needs no package and whose demo is built already."""
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "PKG_CONFIG_PATH"):
        monkeypatch.delenv(name, raising=False)
    top = tmp_path / "a clone"
    (top / ".ci/packages").mkdir(parents=True)
    for name in ("tools", "build", "seat"):
        (top / ".ci/packages" / name).write_text("")
    (top / "demos").symlink_to(SOURCE / "demos")
    play = top / "build-play"
    play.mkdir()
    (play / "demos").symlink_to(BUILD / "demos")
    (play / "build.ninja").write_text("")
    (play / "dev-options").write_text("-Dtests=disabled -Dwindow=auto ")
    return shutil.copy(SOURCE / "dev", top)


def test_with_no_display_play_runs_headless_writes_a_picture_and_says_so(dev, monkeypatch):
    if Path("/dev/dri").exists():
        pytest.skip("this machine has a display, which ./dev play would take")
    monkeypatch.delenv("TEARLESS_BACKEND")
    assert "headless. Its last frame is in starfield.png" in run(dev, "play", "--frames", 5).stdout
    assert Image.open("starfield.png").size == (960, 540)
    assert "in my ship.png" in run(dev, "play", "hello", "--screenshot", "my ship.png").stdout
    assert Image.open("my ship.png").size == (320, 180)


def test_an_unknown_demo_is_refused_with_the_names_of_the_others(dev):
    assert " ".join(ALL_DEMOS) in run(dev, "play", "pong", status=2).stderr


def pretend(dev, monkeypatch, release, packages):
    """Another distribution, whose installers only note how they were called."""
    Path("os-release").write_text(release)
    Path("bin").mkdir()
    for name, script in {"apt-get": 'echo "apt-get $*"', "sudo": 'exec "$@"', "dpkg-query": """cat <<END
installed libelf1t64, libelf1 (= 0.192-4),
installed gcc, c-compiler,
installed meson-extras, ,
config-files meson, ,
END"""}.items():
        Path("bin", name).write_text(f"#!/bin/sh\n{script}\n")
        Path("bin", name).chmod(0o755)
    monkeypatch.setenv("OS_RELEASE", str(Path("os-release").absolute()))
    monkeypatch.setenv("PATH", f"{Path('bin').absolute()}:{os.environ['PATH']}")
    lists = Path(dev).parent / ".ci/packages"
    shutil.copy(SOURCE / ".ci/packages/elsewhere", lists)
    (lists / "build").write_text("\n".join(packages.split()))
    return run(dev, "play", "hello", "--frames", 1).stderr


@pytest.mark.parametrize("release", ["ID=debian", "ID=raspbian\nID_LIKE=debian",
                                     'ID=linuxmint\nID_LIKE="ubuntu debian"'])
def test_on_debians_relatives_apt_installs_what_nothing_provides(dev, monkeypatch, release):
    said = pretend(dev, monkeypatch, release, "gcc libelf1 meson libjpeg-dev")
    assert "--no-install-recommends meson libjpeg-dev\n" in said


@pytest.mark.parametrize("release, advice", [
    ("ID=fedora", "dnf install libseat-devel systemd-devel\n"),
    ('ID="rocky"\nID_LIKE="rhel centos fedora"', "dnf install libseat-devel systemd-devel\n"),
    ("ID=manjaro\nID_LIKE=arch", "pacman -S --needed seatd systemd-libs\n"),
    ("ID=alpine", "counterparts of these Debian packages: libseat-dev"),
])
def test_elsewhere_it_names_the_packages_and_goes_on(dev, monkeypatch, release, advice):
    said = pretend(dev, monkeypatch, release, "libseat-dev libudev-dev lintian libsystemd-dev")
    assert advice in said and "apt-get" not in said


def test_a_package_with_no_known_name_is_named_as_debians(dev, monkeypatch):
    assert "Debian's libnovel-dev" in pretend(dev, monkeypatch, "ID=arch", "gcc libnovel-dev")


def test_every_package_that_builds_the_engine_has_its_other_names():
    def names(*lists):
        text = "".join((SOURCE / ".ci/packages" / name).read_text() for name in lists)
        return set(re.findall(r"^\w\S*", text, re.MULTILINE))
    assert names("tools", "build", "window", "seat") - names("elsewhere") == set()


@pytest.mark.skipif(not shutil.which("dpkg"), reason="a .deb is built on Debian")
@pytest.mark.parametrize("words", [["--arch", "sparc"], ["--arch"], ["arm64"]])
def test_package_refuses_what_it_cannot_build(dev, words):
    assert "takes" in run(dev, "package", *words, status=2).stderr
