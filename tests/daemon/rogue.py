"""A game that speaks the protocol itself, badly if it is asked to."""
import mmap
import os
import random
import socket
import struct
import sys
import time

from wire import FRAME, HELLO, LOADING, PONG, RUMBLE, RUN, SCREEN, SHOWN, Wire

trick, wire = sys.argv[1], Wire()

if trick == "huge":
    wire.say(HELLO, struct.pack("=IiiI", 1, 2**31 - 1, 2**31 - 1, 0))
elif trick == "unannounced":
    wire.say(PONG)
elif trick == "future":
    wire.greet(64, 36, version=99, more=b"new fields")
    print("speaks version", wire.version, flush=True)
else:
    wire.greet(64, 36)
if trick not in ("huge", "unannounced"):
    wire.fill(0x00C040)
    wire.present()
    wire.wait_for(SHOWN)

if trick == "short":
    wire.socket.send(b"\2")
elif trick == "damage":
    wire.present((-5, 0, 2**31 - 1, 10))
elif trick == "boxes":
    wire.say(FRAME, struct.pack("=III", wire.memory, 1, 2**32 - 1))
elif trick == "buffer":
    wire.say(FRAME, struct.pack("=III4i", wire.memory, 2, 1, 0, 0, 1, 1))
elif trick == "backwards":
    wire.say(SCREEN, bytes(64))
elif trick == "again":
    wire.say(HELLO, struct.pack("=IiiI", 1, 64, 36, 0))
elif trick == "descriptor":
    socket.send_fds(wire.socket, [struct.pack("=II", PONG, 0)], [wire.fd])
elif trick == "noise":
    dice = random.Random(os.getpid())
    while True:
        wire.say(dice.choice([LOADING, RUMBLE, RUN, PONG, FRAME]), dice.randbytes(dice.randrange(64, 1200)))
elif trick == "shrink":
    try:
        os.ftruncate(wire.fd, 0)
    except PermissionError:
        print("it is sealed", flush=True)
    wire.pixels.madvise(mmap.MADV_REMOVE)
    wire.present()
elif trick == "flood":
    while True:
        wire.say(PONG)
        wire.say(RUN, b"no such game".ljust(64, b"!"))
        wire.say(RUMBLE, struct.pack("=ifff", -7, float("nan"), 1, 1))
elif trick == "deaf":
    while True:
        wire.say(PONG)
        time.sleep(0.05)
wire.wait_for(None)
