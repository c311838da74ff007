"""Chooses the tests for a machine, and gives them their fixtures."""

import signal
import subprocess
from pathlib import Path
from typing import Any, Callable, Iterator

import pytest

import console
from guest import Program, require_guest, run
from screen import Screen


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--build", type=Path, help="meson's build folder")
    parser.addoption("--machine", help="the machine that this is")
    parser.addoption("--share", default="1/1", help="2/3 is the second of every three tests")
    parser.addoption("--full", action="store_true", help="also run the slow tests")
    parser.addoption("--soak-seconds", type=float, default=10, help="after the soak's warm-up")
    parser.addoption("--soak-seed", type=int, default=1)


def pytest_configure(config: pytest.Config) -> None:
    if not config.option.collectonly:
        try:
            require_guest()
        except RuntimeError as error:
            raise pytest.UsageError(error) from error


def machine_of(item: pytest.Item) -> str:
    marker = item.get_closest_marker("machine")
    return str(marker.args[0]) if marker else "vkms"


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    wanted = [item for item in items
              if config.option.machine in (None, machine_of(item))
              and (config.option.full or not item.get_closest_marker("full"))]
    share, shares = map(int, config.option.share.split("/"))
    items[:] = wanted[share - 1::shares]


def pytest_collection_finish(session: pytest.Session) -> None:
    if session.config.option.collectonly:
        print("\nmachines:", *{machine_of(item) for item in session.items})


@pytest.fixture(scope="session")
def build(pytestconfig: pytest.Config) -> Path:
    folder = Path(pytestconfig.option.build)
    if not (folder / "demos/hello").is_dir():
        pytest.fail("These tests play the demos. Configure with -Daudio=enabled.", pytrace=False)
    return folder


@pytest.fixture
def start(build: Path) -> Iterator[Callable[..., Program]]:
    """start("demos/hello/tearless-hello", "--fps", 30) runs a program of the build folder (or
    any other, by its absolute path). Keywords go to Popen. It is stopped after the test, and
    its output is shown if the test failed."""
    programs: list[Program] = []

    def start_program(path: str | Path, *arguments: object, **popen_options: Any) -> Program:
        programs.append(Program([build / path, *arguments], **popen_options))
        return programs[-1]

    yield start_program
    try:
        for program in reversed(programs):
            print(f"{program.process.args!r} printed:", *program.lines[-20:], sep="\n  ")
            try:
                program.stop()
            except subprocess.TimeoutExpired:
                program.stop(signal.SIGKILL)
                raise
    finally:
        console.reset()


def screen_of(build: Path, driver: str) -> Iterator[Screen]:
    screen = Screen(build, driver)
    yield screen
    if screen.connector.exists() and "disconnected" in (screen.connector / "status").read_text():
        screen.plug(True)


@pytest.fixture
def vkms(build: Path) -> Iterator[Screen]:
    yield from screen_of(build, "vkms")


@pytest.fixture
def virtio(build: Path) -> Iterator[Screen]:
    yield from screen_of(build, "virtio")


@pytest.fixture(scope="session")
def player(build: Path) -> str:
    """A user who is not root, is in no group, and can reach the build folder."""
    run("useradd", "--no-log-init", "--home-dir", "/tmp", "tearless-player")
    for folder in (build, *build.parents):
        folder.chmod(folder.stat().st_mode | 0o005)
    return "tearless-player"
