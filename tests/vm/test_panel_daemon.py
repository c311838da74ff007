"""The daemon's display and touch screen: cases K1, I7, D11 and D12."""

import json
import os
import re
import time
from pathlib import Path

import pytest
from PIL import ImageChops

import console
from guest import host, run, wait_until
from input_rig import bare_rig, rig  # noqa: F401
from screen import APIS_IF_FULL, GAME, Screen, headless_picture, wait_for_picture, wait_for_ticks
from uinput_devices import TouchScreen

TEARLESS = "engine/cli/tearless"
INPUT_GAME = "tests/vm/input-game"
SOCKET = "/run/panel-control"
full = pytest.mark.full


class Kiosk:
    def __init__(self, build, start, user, folder):
        self.build, self._start, self.user, self.folder = build, start, user, folder

    def configure(self, game, settings=""):
        path = self.folder.with_suffix(".ini")
        path.write_text(f"[kiosk]\nuser = {self.user}\nsocket = {SOCKET}\n"
                        f"state_folder = {self.folder}\n{settings}\n"
                        f"[game one]\ncommand = {self.build / game}\nhang_time = 2 min\n"
                        "start_time = 2 min\n")
        return path

    def start(self, game, *flags, settings=""):
        run("udevadm", "settle")
        self.daemon = self._start(TEARLESS, "daemon", "--config", self.configure(game, settings),
                                  *flags)
        return self.daemon

    def ctl(self, *words):
        return run(self.build / TEARLESS, "ctl", "--socket", SOCKET, *words)

    def status(self):
        return json.loads(self.ctl("status", "--json"))


@pytest.fixture
def kiosk(build, start, player, request):
    return Kiosk(build, start, player, Path("/run", re.sub(r"\W", "", request.node.name)))


def has_power(screen):
    return "crtc" in screen.state()


def wait_for_power(screen, on):
    wait_until(lambda: has_power(screen) == on, f"the monitor's power is {on}")


def tap(panel, x, y):
    panel.send(panel.at(0, x, y), panel.lifted(0))


def finger_at(program):
    return [float(number) for number in program.expect(r"\+finger 0 (\S+) (\S+)").groups()]


@pytest.mark.parametrize("api", APIS_IF_FULL)
def test_k1_blank_cuts_the_power_and_the_touch_that_wakes_is_lost(kiosk, rig, vkms, api):
    panel = rig.add(TouchScreen())
    daemon = kiosk.start(INPUT_GAME, "--kms-api", api)
    daemon.expect("ready$")
    wait_until(lambda: vkms.watch(0)["colours"] == "4", "the game is on the screen")
    kiosk.ctl("blank")
    wait_for_power(vkms, False)
    assert (vkms.connector / "dpms").read_text().strip() == "Off"

    tap(panel, 0.25, 0.5)
    wait_for_power(vkms, True)
    assert vkms.watch(0)["colours"] == "4"
    daemon.expect("back$")
    tap(panel, 0.75, 0.5)
    assert finger_at(daemon) == pytest.approx([240, 90], abs=1)


@full
@pytest.mark.parametrize("api", ["atomic", "legacy"])
def test_k1_off_outlasts_hotplug_and_console_switches(kiosk, start, build, vkms, api):
    daemon = kiosk.start(GAME, "--kms-api", api, settings="vt_switching = yes")
    expected = headless_picture(build, "1024x768")
    wait_for_picture(vkms.scanout, expected)
    kiosk.ctl("blank")
    wait_for_power(vkms, False)
    for connected in False, True:
        vkms.plug(connected)
        assert kiosk.status()["monitor"] and not has_power(vkms)

    console.switch_to(2)
    wait_until(lambda: has_power(vkms) and vkms.shows_console(), "the console is lit")
    console.switch_to(1)
    wait_for_power(vkms, False)
    kiosk.ctl("wake")
    wait_for_power(vkms, True)
    wait_for_picture(vkms.scanout, expected)

    watcher = start("tests/vm/kms-watch", vkms.card, 5)
    while watcher.running:
        kiosk.ctl("blank")
        kiosk.ctl("wake")
    watcher.expect(" console=0")

    kiosk.ctl("blank")
    wait_for_power(vkms, False)
    assert daemon.stop() == 0
    assert has_power(vkms) and vkms.shows_console()


@full
def test_k1_a_screen_that_is_off_wakes_the_daemon_only_for_its_chores(kiosk, vkms):
    daemon = kiosk.start(GAME, "--fps", 30)
    daemon.expect("tick ")
    kiosk.ctl("blank")
    wait_for_power(vkms, False)

    def wakes():
        status = Path(f"/proc/{daemon.pid}/status").read_text()
        return int(re.search(r"\nvoluntary_ctxt_switches:\s*(\d+)", status)[1])

    before, began = wakes(), time.monotonic()
    time.sleep(4)
    assert (wakes() - before) / (time.monotonic() - began) < 4


@full
@pytest.mark.parametrize("allowed", [False, True])
def test_console_switching_is_refused_unless_the_last_reload_allows_it(kiosk, allowed):
    daemon = kiosk.start(GAME, settings="" if allowed else "vt_switching = yes")
    daemon.expect("tick 30")
    kiosk.configure(GAME, "vt_switching = yes" if allowed else "")
    kiosk.ctl("reload")
    host("key", "ctrl-alt-f2")
    if allowed:
        wait_until(lambda: console.active() == 2, "tty2 is in front")
    else:
        host("key", "b")
        daemon.expect("down 48")
        assert console.active() == 1


def find_cross(screen, before):
    """Text is white too, but has no long strokes."""
    def look():
        picture = screen.scanout()
        ink = picture.getchannel("G").point(lambda green: 255 * (green > 220))
        for shift in (4, 8, 16, 32):
            ink = ImageChops.darker(ink, ImageChops.offset(ink, shift, 0))
        for shift in (1, 2):
            ink = ImageChops.darker(ink, ImageChops.offset(ink, 0, shift))
        box = ink.getbbox() if picture.getpixel((512, 100)) == (16, 20, 28) else None
        at = box and (((box[0] + box[2]) / 2 - 30) / picture.width,
                      ((box[1] + box[3]) / 2 - 1.5) / picture.height)
        return at if at != before else None
    return wait_until(look, "the next cross is up")


def off_by_a_centimetre(x, y):
    return 0.06 + 0.92 * x + 0.01 * y, 0.95 * y - 0.01


@pytest.fixture
def mirrored_by_udev():
    rule = Path("/run/udev/rules.d/99-mirror.rules")
    rule.parent.mkdir(exist_ok=True)
    rule.write_text('ENV{ID_INPUT_TOUCHSCREEN}=="1", '
                    'ENV{LIBINPUT_CALIBRATION_MATRIX}="-1 0 1 0 1 0"\n')
    run("udevadm", "control", "--reload")
    yield
    rule.unlink()
    run("udevadm", "control", "--reload")


@full
def test_i7_a_calibration_outlasts_a_restart_and_a_replug_and_serves_any_game(
        kiosk, rig, vkms, mirrored_by_udev):
    panel = rig.add(TouchScreen())
    daemon = kiosk.start(INPUT_GAME, "--rotate", 90, "--margin", 20)
    daemon.expect("ready$")
    wait_until(lambda: kiosk.status()["touch_screen"], "it knows of the touch screen")
    kiosk.ctl("calibrate")
    cross = None
    for _ in range(6):
        cross = find_cross(vkms, cross)
        tap(panel, *off_by_a_centimetre(*cross))
    daemon.expect("calibrated the touch screen")
    daemon.expect("back$")
    tap(panel, *off_by_a_centimetre(0.5, 0.5))
    assert finger_at(daemon) == pytest.approx([160, 90], abs=1.5)
    assert daemon.stop() == 0

    daemon = kiosk.start(INPUT_GAME)
    daemon.expect("ready$")
    wait_until(lambda: kiosk.status()["frames"], "the game has drawn")
    tap(panel, *off_by_a_centimetre(0.25, 0.5))
    assert finger_at(daemon) == pytest.approx([80, 90], abs=1.5)
    assert daemon.stop() == 0

    rig.start(TEARLESS_STATE_FOLDER=str(kiosk.folder))
    rig.unplug(panel)
    tap(rig.plug(TouchScreen()), *off_by_a_centimetre(0.75, 0.5))
    wait_until(lambda: "+finger" in rig.game.output, "the game is touched")
    assert re.search(r"\+finger 0 (239|240)\.\d+ (89|90)\.", rig.game.output)


@full
def test_d11_the_daemon_starts_with_no_monitor_and_a_mode_that_it_will_lack(kiosk, build, vkms):
    vkms.plug(False)
    kiosk.start(GAME, "--mode", "333x222").expect("no monitor is connected")
    assert not kiosk.status()["monitor"]
    vkms.plug(True)
    wait_for_picture(vkms.scanout, headless_picture(build, "1024x768"))


@full
def test_the_daemon_waits_for_a_card_that_another_program_holds(kiosk, start, build, vkms):
    holder = start(GAME, "--scene", "colours")
    wait_for_ticks(holder)
    daemon = kiosk.start(GAME)
    daemon.expect("waiting for the display: .* another program holds")
    assert not kiosk.status()["monitor"]
    assert holder.stop() == 0
    wait_for_picture(vkms.scanout, headless_picture(build, "1024x768"))

    children = Path(f"/proc/{daemon.pid}/task/{daemon.pid}/children").read_text().split()
    helper, = (pid for pid in children if b"\0daemon\0" in Path(f"/proc/{pid}/cmdline").read_bytes())
    held = [os.readlink(fd) for fd in Path(f"/proc/{helper}/fd").iterdir()]
    assert not [name for name in held if "eventpoll" in name or "memfd" in name]


@pytest.fixture
def no_card():
    for bind in Path("/sys/class/vtconsole").glob("*/bind"):
        if "frame buffer" in (bind.parent / "name").read_text():
            bind.write_text("0")
    run("modprobe", "-r", "vkms")
    yield
    run("modprobe", "vkms")


@pytest.fixture
def service(kiosk, build):
    """The unit as it is installed, but for its paths and its patience."""
    unit = (build / "engine/daemon/system/tearless.service").read_text()
    unit = re.sub("ExecStart=.*", f"ExecStart={build / TEARLESS} daemon --config "
                  f"{kiosk.configure(GAME, 'vt_switching = yes')}", unit)
    unit = re.sub("(WatchdogSec|TemporaryFileSystem)=.*", "", unit)
    Path("/etc/systemd/system/panel.service").write_text(unit + "[Service]\nReadWritePaths=/run\n")
    run("systemctl", "daemon-reload")
    yield "panel"
    print(run("journalctl", "-u", "panel"))
    run("systemctl", "stop", "panel")


@full
@pytest.mark.machine("tiny")
def test_d12_the_service_starts_with_no_card_and_takes_its_own_console_when_one_comes(
        kiosk, build, no_card, service):
    run("systemctl", "start", service)
    assert not kiosk.status()["monitor"]
    assert console.active() == 1 and console.is_text()

    run("modprobe", "vkms")
    screen, expected = Screen(build, "vkms"), headless_picture(build, "128x96")
    wait_for_picture(screen.scanout, expected)
    assert console.active() == 7
    host("key", "ctrl-alt-f2")
    wait_until(lambda: console.active() == 2 and screen.shows_console(), "tty2 is on the screen")
    host("key", "alt-f7")
    wait_for_picture(screen.scanout, expected)
    assert run("systemctl", "show", "-P", "NRestarts", service).strip() == "0"
