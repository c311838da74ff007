"""Boots the guest, runs one command in it, and relays what that prints."""

import os
import re
import shlex
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from . import initramfs
from .kernel import GPU_MODULES, Kernel, cached
from .monitor import Monitor
from .needs import Unavailable

DID_NOT_FINISH = 124
REPLACED_IN_GUEST = ["/dev", "/out", "/proc", "/run", "/sys"]
OUT = Path("/out")
# Without what is slow to emulate: copies a byte at a time, five levels of pages, checks on access.
CPU = "max,-erms,-fsrm,-la57,-smap,-smep,-pku"
# QEMU 7.2's cmpxchg16b can leave rubbish in the flags, which now and then panics the kernel. It is
# hidden from the kernel alone, since some distributions' programs will not start without it.
WITHOUT_CMPXCHG16B = "clearcpuid=cx16"

# The folders that the guest may write to: where each is there, and where it is here.
Shares = dict[Path, Path]

JOB = """export PATH=/run/vm:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin HOME=/root LANG=C.UTF-8
stty -F /dev/ttyS0 -echo -onlcr
{setup}
cd {folder} && echo @begin && bash /run/vm/script </dev/null
printf '@exit %s\\n' $?
sleep 60
"""

SETUP = {
    "none": "",
    "systemd": "udevadm settle",
    "udev": "/lib/systemd/systemd-udevd --daemon --resolve-names=never 2>/dev/null\n"
            "udevadm trigger -c add -s input -s drm; udevadm settle",
}

SERVICE = """[Unit]
Wants=dbus.service systemd-logind.service systemd-user-sessions.service
After=dbus.service systemd-logind.service systemd-user-sessions.service
[Service]
ExecStart=/bin/bash -c 'exec bash /run/vm/job >/dev/ttyS0 2>&1'
"""

HOST = """#!/bin/sh
echo "@host $*" >/dev/ttyS0
read -r _ </dev/ttyS0
"""


@dataclass(frozen=True)
class Machine:
    gpus: tuple[str, ...] = ("vkms",)
    size: str = "1024x768"  # of the virtio or bochs monitor
    init: str = "udev"
    driverless_gpus: tuple[str, ...] = ()  # present, for the guest to modprobe when it likes
    kernel_arguments: str = ""
    cpus: int = 2
    megabytes: int = 2048


def check_visible(folder: Path) -> None:
    for replaced in REPLACED_IN_GUEST:
        if folder.resolve().is_relative_to(replaced):
            raise Unavailable(f"the guest has its own {replaced}, and cannot see {folder}")


def make_initrd(work: Path, kernel: Kernel, machine: Machine, script: str, shares: Shares) -> Path:
    files = {
        "init": Path(__file__).with_name("guest-init.sh").read_text(),
        "host": HOST,
        "job": JOB.format(setup=SETUP[machine.init], folder=shlex.quote(os.getcwd())),
        "job.service": SERVICE,
        "script": script,
        "shares": "".join(f"share share{number} {shlex.quote(str(inside))}\n"
                          for number, inside in enumerate(shares)),
    }
    root = work / "root"
    root.mkdir()
    for name, text in files.items():
        (root / name).write_bytes(os.fsencode(text))
        (root / name).chmod(0o755)
    initrd = work / "initrd"
    initrd.write_bytes(kernel.initramfs + initramfs.archive(root))
    return initrd


def kvm_is_usable() -> bool:
    has_extensions = re.search(r"\b(vmx|svm)\b", Path("/proc/cpuinfo").read_text())
    return bool(has_extensions) and os.access("/dev/kvm", os.R_OK | os.W_OK)


def escape(path: Path) -> str:
    return str(path).replace(",", ",,")


def qemu_command(work: Path, kernel: Kernel, machine: Machine, script: str,
                 shares: Shares) -> list[str]:
    width, height = machine.size.split("x")
    gpus = ",".join(GPU_MODULES[gpu] for gpu in machine.gpus)
    share = "local,security_model=none,multidevs=remap"
    words = [
        "setpriv", "--pdeathsig", "KILL",  # even if we are killed, it is not left running
        "qemu-system-x86_64", *(["-accel", "kvm"] if kvm_is_usable() else []), "-accel", "tcg",
        "-cpu", CPU, "-smp", str(machine.cpus), "-m", f"{machine.megabytes}M",
        "-nodefaults", "-display", "none", "-no-reboot", "-serial", "stdio",
        "-qmp", f"unix:{escape(work / 'qmp')},server=on,wait=off",
        "-kernel", str(kernel.image),
        "-initrd", str(make_initrd(work, kernel, machine, script, shares)),
        "-append", "console=ttyS0 quiet loglevel=1 panic=-1 mitigations=off no_timer_check "
                   f"{WITHOUT_CMPXCHG16B} vm_guest=tearless vm_gpus={gpus} vm_init={machine.init} "
                   + machine.kernel_arguments,
        "-virtfs", f"{share},path=/,mount_tag=outside,readonly=on",
        "-device", "virtio-keyboard-pci", "-device", "virtio-tablet-pci",
    ]
    for number, folder in enumerate(shares.values()):
        words += ["-fsdev", f"{share},path={escape(folder)},id=share{number}",
                  "-device", f"virtio-9p-pci,fsdev=share{number},mount_tag=share{number}"]
    for gpu, device in (("virtio", "virtio-gpu-pci"), ("bochs", "bochs-display")):
        if gpu in machine.gpus + machine.driverless_gpus:
            words += ["-device", f"{device},xres={width},yres={height}"]
    return words


def wait_for_boot(serial_out: IO[str]) -> None:
    log = []
    for line in serial_out:
        if "@begin" in line:
            return
        log.append(line)
        if "@exit" in line:
            break
    raise Unavailable("\n".join(["the VM did not boot.", "".join(log)]).strip())


def relay(serial_in: IO[str], serial_out: IO[str], monitor: Monitor) -> int:
    last_words = None  # the kernel's, in a guest that means to go down
    for line in serial_out:
        if last_words and last_words in line:
            return 0
        request = re.search(r"@(host|exit|until) (.+)", line)
        print(line[:request.start()] if request else line, end="", flush=True)
        if request and request[1] == "exit":
            return int(request[2])
        if request and request[1] == "until":
            last_words = request[2].strip()
        elif request:
            monitor.act(*request[2].split())
            print(file=serial_in, flush=True)
    raise Unavailable("the VM stopped before the command had ended")


def boot(kernel: Kernel, machine: Machine, script: str, shares: Shares,
         timeout_seconds: float | None) -> int:
    """Runs a bash script there, and returns its exit status. Raises Unavailable."""
    check_visible(Path.cwd())
    with tempfile.TemporaryDirectory(prefix="tearless-vm-") as folder:
        work = Path(folder)
        vm = subprocess.Popen(qemu_command(work, kernel, machine, script, shares), text=True,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE, errors="replace",
                              start_new_session=True)
        timer = threading.Timer(timeout_seconds or threading.TIMEOUT_MAX, vm.kill)
        began = time.monotonic()
        try:
            timer.start()
            assert vm.stdin and vm.stdout
            wait_for_boot(vm.stdout)
            return relay(vm.stdin, vm.stdout, Monitor(work / "qmp", shares.get(OUT, Path.cwd())))
        except (Unavailable, ConnectionError):
            if not timeout_seconds or time.monotonic() - began < timeout_seconds:
                raise
            print(f"tearless: the VM was stopped after {timeout_seconds:g} s. If it is only slow, "
                  "raise --timeout.", file=sys.stderr)
            return DID_NOT_FINISH
        finally:
            timer.cancel()
            vm.kill()
            vm.wait()


def run(machine: Machine, script: str, out: Path | None, timeout_seconds: float) -> int:
    """Boots the cached kernel. The guest can change nothing here but `out`, its /out."""
    with tempfile.TemporaryDirectory(prefix="tearless-vm-") as scratch:
        out = (out or Path(scratch)).resolve()
        out.mkdir(parents=True, exist_ok=True)
        return boot(cached(), machine, script, {OUT: out}, timeout_seconds)
