import os
import subprocess
import tempfile
from pathlib import Path

import pytest

BUILD = Path(os.environ["TEST_BUILD"])
SOURCE = Path(__file__).resolve().parents[2]
ALL_DEMOS = sorted(path.parent.name for path in SOURCE.glob("demos/*/meson.build"))
# Meson enters a demo's folder only if the libraries that it needs are built.
DEMOS = [name for name in ALL_DEMOS if (BUILD / "demos" / name).is_dir()]

SHARE, SHARES = map(int, os.environ.get("TEST_SHARE", "0/1").split("/"))
collect_ignore = [path for place, path in enumerate(sorted(Path(__file__).parent.glob("test_*.py")))
                  if place % SHARES != SHARE]


def demo(name):
    return BUILD / "demos" / name / f"tearless-{name}"


def run(*command, status=0, **options):
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True,
                          timeout=300, **options)
    assert done.returncode == status, done.stdout + done.stderr
    return done


@pytest.fixture(autouse=True)
def headless_in_a_scratch_folder(monkeypatch, tmp_path):
    """No test here may take the display or the speakers of whoever runs it."""
    for name in [name for name in os.environ if name.startswith("TEARLESS_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("TEARLESS_BACKEND", "headless")
    monkeypatch.setenv("TEARLESS_AUDIO_DEVICE", "none")
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def prefix():
    """An install, moved to a place that the build knew nothing of, and that any user can enter."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        run("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", Path(folder, "staged"))
        yield next(Path(folder).rglob("bin/tearless")).parents[1].rename(Path(folder, "moved"))
