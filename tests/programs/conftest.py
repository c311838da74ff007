import os
import subprocess
from pathlib import Path

import pytest

BUILD = Path(os.environ["TEST_BUILD"])
SOURCE = Path(__file__).resolve().parents[2]
DEMOS = sorted(path.parent.name for path in SOURCE.glob("demos/*/meson.build"))


def demo(name):
    return BUILD / "demos" / name / f"tearless-{name}"


def run(*command, status=0, **options):
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True,
                          timeout=300, **options)
    assert done.returncode == status, done.stdout + done.stderr
    return done


@pytest.fixture(autouse=True)
def headless_in_a_scratch_folder(monkeypatch, tmp_path):
    """No test here may take the display of whoever runs it."""
    for name in [name for name in os.environ if name.startswith("TEARLESS_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("TEARLESS_BACKEND", "headless")
    monkeypatch.chdir(tmp_path)
