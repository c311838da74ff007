"""Each end of the control socket, against a sample of what the other end says in version 1."""
import os
import socket
import subprocess

from conftest import BLUE, HERE
from PIL import Image

LINES = [line.split() for line in (HERE.parent / "formats/control/1/conversation.txt").read_text().splitlines()]
SAMPLE = {name: bytes.fromhex(digits) for _, name, digits in LINES[1:]}
FEED = [name for name in SAMPLE if name.startswith("entry-")]
FILES = {"entry-version": ("VERSION", b"1.4\n"), "entry-file": ("data/color", b"c00000")}
PIXEL = bytes([*reversed(BLUE), 255])


def lay_out(folder):
    (folder / "data").mkdir(parents=True)
    (folder / "link").symlink_to("data/color")
    for name, content in FILES.values():
        (folder / name).write_bytes(content)
    return folder


def receive(end):
    packet, descriptors, _, _ = socket.recv_fds(end, 1 << 16, 1)
    return packet, *descriptors


def test_the_daemon_answers_a_ctl_of_version_1(kiosk):
    def ask(request):
        with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as call:
            call.settimeout(60)
            call.connect(str(kiosk.socket))
            call.send(request)
            return receive(call)

    kiosk.start(config=f"[game quiz]\ncommand = subject\nfolder = {kiosk.folder}")
    reply, picture = ask(SAMPLE["screenshot"])
    assert reply == SAMPLE["picture"] and os.pread(picture, 8, 4 * 320 * 180 - 4) == PIXEL
    os.close(picture)
    assert ask(SAMPLE["message"]) == (SAMPLE["done"],) and kiosk.status()["message"] == "Back at two"
    assert ask(SAMPLE["run"]) == (SAMPLE["refusal"],)

    folder = lay_out(kiosk.folder / "new")
    reply, feed = ask(SAMPLE["deploy"])
    assert reply == SAMPLE["done"]
    with socket.socket(fileno=feed) as feed:
        feed.settimeout(60)
        for name in FEED:
            if name in FILES:
                with open(folder / FILES[name][0]) as file:
                    socket.send_fds(feed, [SAMPLE[name]], [file.fileno()])
            else:
                feed.send(SAMPLE[name] + b"what a newer ctl adds")
        assert feed.recv(1000) == SAMPLE["deployed"]

    for newer in b"2\0status\0", b"1\0dance\0", b"1\0status\0--yaml\0":
        reply, = ask(newer)
        assert reply.startswith(bytes(12)) and b"If Tearless was upgraded, restart the daemon" in reply


def test_ctl_speaks_to_a_daemon_of_version_1(kiosk):
    def give(request, reply, *words, enclosure=()):
        ctl = subprocess.Popen([kiosk.tearless, "ctl", "--socket", kiosk.socket, *words], cwd=kiosk.folder,
                               stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        with server.accept()[0] as call:
            assert call.recv(4096) == SAMPLE[request]
            socket.send_fds(call, [SAMPLE[reply]], enclosure)
        return ctl

    def outcome(ctl):
        return ctl.communicate(timeout=60)[0], ctl.returncode

    with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as server:
        server.bind(str(kiosk.socket))
        server.listen()
        server.settimeout(60)
        assert outcome(give("message", "done", "message", "Back at two", "--seconds", "0")) == (b"", 0)
        assert outcome(give("run", "refusal", "run", "maze")) == (b"tearless: %s\n" % SAMPLE["refusal"][12:], 1)

        with open(os.memfd_create("picture"), "wb", buffering=0) as picture:
            picture.write(PIXEL * 320 * 180)
            assert outcome(give("screenshot", "picture", "screenshot", "a.png", enclosure=[picture.fileno()]))[1] == 0
        assert Image.open(kiosk.folder / "a.png").convert("RGB").getcolors() == [(320 * 180, BLUE)]

        lay_out(kiosk.folder / "new")
        ours, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        with ours, theirs:
            ours.settimeout(60)
            ctl = give("deploy", "done", "deploy", "quiz", "new", "--now", enclosure=[theirs.fileno()])
            for name in FEED:
                packet, *files = receive(ours)
                assert packet == SAMPLE[name]
                assert [os.read(file, 99) for file in files] == list(FILES.get(name, ())[1:])
                for file in files:
                    os.close(file)
            ours.send(SAMPLE["deployed"])
            assert outcome(ctl) == (SAMPLE["deployed"][12:], 0)
