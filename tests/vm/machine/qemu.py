"""Boots the guest, runs one command in it, and relays what that prints."""

import os
import re
import shlex
import subprocess
import sys
import tempfile
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from . import kernel
from .monitor import Monitor

DID_NOT_FINISH = 124
REPLACED_IN_GUEST = ["/dev", "/out", "/proc", "/run", "/sys"]

JOB = """export PATH=/run/vm:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin HOME=/root LANG=C.UTF-8
stty -F /dev/ttyS0 -echo -onlcr
{setup}
cd {folder} && echo @begin && bash -c {command} </dev/null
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


def check_visible(folder: Path) -> None:
    for replaced in REPLACED_IN_GUEST:
        if folder.resolve().is_relative_to(replaced):
            raise kernel.Unavailable(f"the guest has its own {replaced}, and cannot see {folder}")


def make_initrd(work: Path, base: Path, machine: Machine, command: str) -> Path:
    scripts = {
        "init": Path(__file__).with_name("guest-init.sh").read_text(),
        "host": HOST,
        "job": JOB.format(setup=SETUP[machine.init], folder=shlex.quote(os.getcwd()),
                          command=shlex.quote(command)),
        "job.service": SERVICE,
    }
    for name, text in scripts.items():
        (work / name).write_text(text)
        (work / name).chmod(0o755)
    extra = subprocess.run(["cpio", "-o", "-H", "newc", "-R", "0:0", "--quiet"], cwd=work,
                           check=True, input="\n".join(scripts).encode(), capture_output=True)
    initrd = work / "initrd"
    initrd.write_bytes(base.read_bytes() + extra.stdout)
    return initrd


def kvm_is_usable() -> bool:
    has_extensions = re.search(r"\b(vmx|svm)\b", Path("/proc/cpuinfo").read_text())
    return bool(has_extensions) and os.access("/dev/kvm", os.R_OK | os.W_OK)


def qemu_command(work: Path, out: Path, machine: Machine, command: str) -> list[str]:
    cache = kernel.prepare()
    width, height = machine.size.split("x")
    gpus = ",".join(kernel.GPU_MODULES[gpu] for gpu in machine.gpus)
    share = "local,security_model=none,multidevs=remap"
    words = [
        "qemu-system-x86_64", *(["-accel", "kvm"] if kvm_is_usable() else []), "-accel", "tcg",
        "-cpu", "max", "-smp", "2", "-m", "2G",
        "-nodefaults", "-display", "none", "-no-reboot", "-serial", "stdio",
        "-qmp", f"unix:{work / 'qmp'},server,nowait",
        "-kernel", str(cache / "vmlinuz"),
        "-initrd", str(make_initrd(work, cache / "base.cpio", machine, command)),
        "-append", "console=ttyS0 quiet loglevel=1 panic=-1 mitigations=off no_timer_check "
                   f"vm_guest=tearless vm_gpus={gpus} vm_init={machine.init} "
                   + machine.kernel_arguments,
        "-virtfs", f"{share},path=/,mount_tag=outside,readonly=on",
        "-virtfs", f"{share},path={str(out).replace(',', ',,')},mount_tag=out",
        "-device", "virtio-keyboard-pci", "-device", "virtio-tablet-pci",
    ]
    for gpu, device in (("virtio", "virtio-gpu-pci"), ("bochs", "bochs-display")):
        if gpu in machine.gpus + machine.driverless_gpus:
            words += ["-device", f"{device},xres={width},yres={height}"]
    return words


def wait_for_boot(serial_out: IO[str]) -> bool:
    log = []
    for line in serial_out:
        if "@begin" in line:
            return True
        log.append(line)
        if "@exit" in line:
            break
    print("".join(log), "kms-vm: the guest did not boot", sep="", file=sys.stderr)
    return False


def relay(serial_in: IO[str], serial_out: IO[str], monitor: Monitor) -> int:
    for line in serial_out:
        request = re.search(r"@(host|exit) (.+)", line)
        print(line[:request.start()] if request else line, end="", flush=True)
        if request and request[1] == "exit":
            return int(request[2])
        if request:
            monitor.act(*request[2].split())
            print(file=serial_in, flush=True)
    print("kms-vm: the command did not finish", file=sys.stderr)
    return DID_NOT_FINISH


def run(machine: Machine, command: str, out: Path | None, timeout_seconds: float) -> int:
    """Returns the command's exit status. Raises kernel.Unavailable."""
    check_visible(Path.cwd())
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        out = (out or work / "out").resolve()
        out.mkdir(parents=True, exist_ok=True)
        vm = subprocess.Popen(qemu_command(work, out, machine, command), stdin=subprocess.PIPE,
                              stdout=subprocess.PIPE, text=True, errors="replace")
        assert vm.stdin and vm.stdout
        timer = threading.Timer(timeout_seconds, vm.kill)
        timer.start()
        try:
            if not wait_for_boot(vm.stdout):
                return DID_NOT_FINISH
            return relay(vm.stdin, vm.stdout, Monitor(work / "qmp", out))
        finally:
            timer.cancel()
            vm.kill()
            vm.wait()
