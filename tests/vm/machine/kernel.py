"""The guest's kernel, which is prepared once and cached."""

import fcntl
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "kms-vm"
GPU_MODULES = {"vkms": "vkms", "virtio": "virtio-gpu", "bochs": "bochs"}
MODULES = ["9p", "9pnet_virtio", "overlay", "evdev", "uinput", "virtio_input", "snd-aloop",
           *GPU_MODULES.values()]

# Each program, with the Debian package that has it.
TO_BOOT = {"qemu-system-x86_64": "qemu-system-x86", "cpio": "cpio", "udevadm": "udev"}
TO_PREPARE = {"apt-get": "apt", "busybox": "busybox-static", "depmod": "kmod", "xz": "xz-utils",
              "gcc": "gcc", "make": "make"}


class Unavailable(Exception):
    """This machine cannot have the VM. The message says why."""


def require(programs: dict[str, str]) -> None:
    path = os.environ.get("PATH", os.defpath) + ":/usr/sbin:/sbin"
    missing = {package for name, package in programs.items() if not shutil.which(name, path=path)}
    if missing:
        raise Unavailable(f"the VM needs the Debian packages {' '.join(sorted(missing))}")


def build() -> None:
    require(TO_PREPARE)
    if subprocess.run(["ldd", "/bin/busybox"], capture_output=True).returncode == 0:
        raise Unavailable("the VM needs the Debian package busybox-static in place of busybox")
    print(f"Preparing the VM's kernel in {CACHE}, once (a 250 MB download)", file=sys.stderr)
    with tempfile.TemporaryDirectory(dir=CACHE) as work:
        script = Path(__file__).resolve().with_name("prepare-kernel.sh")
        result = subprocess.run([str(script), str(CACHE), *MODULES], cwd=work, text=True,
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if result.returncode:
        raise Unavailable("\n".join(["the VM has no kernel:", *result.stdout.splitlines()[-8:]]))


def prepare() -> Path:
    """Returns the folder that holds vmlinuz and base.cpio."""
    if platform.machine() != "x86_64":
        raise Unavailable("the VM runs this machine's own programs, and its kernel is for x86-64")
    require(TO_BOOT)
    try:
        CACHE.mkdir(parents=True, exist_ok=True)
        with open(CACHE / "lock", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not (CACHE / "base.cpio").exists():
                build()
    except OSError as error:
        raise Unavailable(f"cannot keep the VM's kernel: {error}; set XDG_CACHE_HOME") from error
    return CACHE
