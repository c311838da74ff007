"""What tests use inside the guest: programs, waiting, and the emulated hardware."""

import os
import re
import signal
import subprocess
import threading
import time
from pathlib import Path
from typing import Any, Callable, Sequence, TypeVar

# Only a failing test waits this long. The guest is emulated, perhaps on a busy machine.
PATIENCE_SECONDS = 60.0
LONGEST_COMMAND_SECONDS = 120.0
OUT = Path("/out")

T = TypeVar("T")


def require_guest() -> None:
    """Call this before touching a device: outside the VM, they are somebody's real ones."""
    if "vm_guest=tearless" not in Path("/proc/cmdline").read_text().split():
        raise RuntimeError("this runs only inside the test VM: use tests/vm/run")


def wait_until(condition: Callable[[], T | None], what: str) -> T:
    """Returns the first true value of `condition`."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting until {what}")
        time.sleep(0.05)
    return value


def run(*command: str | Path) -> str:
    """Runs a command that must succeed, and returns its output."""
    require_guest()
    result = subprocess.run(command, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                            timeout=LONGEST_COMMAND_SECONDS)
    assert result.returncode == 0, f"{command} ended with {result.returncode}: {result.stdout}"
    return result.stdout


def host(*words: object) -> None:
    """host("key", "ctrl-alt-f2"), host("click", 0.5, 0.5): see `kms-vm --help`."""
    run("host", *map(str, words))


def end_with(command: str, last_words: str) -> None:
    """After the last test, runs a shell command that must bring the machine down. The run fails
    unless the kernel then prints these words."""
    Path("/run/vm/finale").write_text(
        f"echo '@until {last_words}'\n{command} && sleep 300\nexit 1\n")


class Program:
    """A running program, in a session of its own. `lines` is its output and errors so far."""

    def __init__(self, command: Sequence[object], **popen_options: Any) -> None:
        require_guest()
        options: dict[str, Any] = {"stdin": subprocess.DEVNULL, "start_new_session": True}
        self.process = subprocess.Popen([str(word) for word in command], text=True,
                                        errors="replace", stdout=subprocess.PIPE,
                                        stderr=subprocess.STDOUT, **(options | popen_options))
        self.pid = self.process.pid
        self.lines: list[str] = []
        self._unread = 0
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self) -> None:
        assert self.process.stdout
        with self.process.stdout as output:
            for line in output:
                self.lines.append(line.rstrip("\n"))

    @property
    def output(self) -> str:
        return "\n".join(self.lines)

    @property
    def running(self) -> bool:
        return self.process.poll() is None

    def expect(self, pattern: str) -> re.Match[str]:
        """Waits for a matching line. Each call goes on from where the last one stopped."""
        def search() -> re.Match[str] | None:
            more_may_come = self._reader.is_alive()
            while self._unread < len(self.lines):
                self._unread += 1
                if match := re.search(pattern, self.lines[self._unread - 1]):
                    return match
            assert more_may_come, f"it ended without printing {pattern!r}"
            return None
        return wait_until(search, f"it prints {pattern!r}")

    def skip_output(self) -> None:
        """Makes `expect` ignore what has been printed so far."""
        self._unread = len(self.lines)

    def wait(self) -> int:
        """Waits for the end of the program and of its output. A signal is a negative status."""
        status = self.process.wait(PATIENCE_SECONDS)
        self._reader.join(PATIENCE_SECONDS)
        assert not self._reader.is_alive(), "something that it left behind holds its output open"
        return status

    def stop(self, signal_number: int = signal.SIGTERM) -> int:
        if self.running:
            os.kill(self.pid, signal_number)
        return self.wait()
