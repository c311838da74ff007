"""Two duels on loopback."""

import array
import json
import os
import re
import shutil
import subprocess
import time
import wave
from contextlib import ExitStack
from pathlib import Path

import pytest
from conftest import BUILD, SOURCE, demo, run
from PIL import Image
from relay import Relay

ASSETS = SOURCE / "demos/duel/assets"
FIREBALL, REMATCH = 64, 128
TINY = ["--mode", "96x54", "--scaling", "native", "--threads", "1"]
slow = pytest.mark.skipif(not os.environ.get("TEST_FULL"), reason="it waits: set TEST_FULL=1")
pytestmark = pytest.mark.skipif(not demo("duel").exists(), reason="built without netplay or sound")


def until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


class Duel:
    def __init__(self, name, flags, replay, program):
        self.out, self.log, self.picture = (Path(f"{name}.{end}") for end in ("out", "log", "png"))
        if replay:
            Path(f"{name}.replay").write_text("\n".join(replay) + "\n1000000 end\n")
            flags += ("--replay", f"{name}.replay")
        with self.out.open("w") as out, self.log.open("w") as log:
            self.process = subprocess.Popen(
                [program, "--journal", *TINY, "--screenshot", self.picture,
                 *map(str, flags)], stdout=out, stderr=log)

    def says(self, pattern):
        return until(lambda: re.search(pattern, self.log.read_text()))

    def address(self):
        return self.says(r"hosting at (\S+)\n")[1]

    def journal(self):
        return self.out.read_text().split("\n")[:-1]

    def reaches(self, ticks):
        """It fails only once nothing has settled for a while, so a slow machine passes."""
        while (count := len(self.journal())) < ticks:
            until(lambda: len(self.journal()) > count, 20)
            time.sleep(0.1)

    def quit(self):
        self.process.terminate()
        assert self.process.wait(30) == 0, self.log.read_text()
        return Image.open(self.picture).convert("RGB")


class Arena(ExitStack):
    def duel(self, name, *flags, replay=None, program=demo("duel")):
        duel = Duel(name, flags, replay, program)
        self.callback(duel.process.wait)
        self.callback(duel.process.kill)
        return duel

    def host(self, *flags, **options):
        return self.duel("host", "--host", "127.0.0.1:0", *flags, **options)

    def guest(self, address, *flags, **options):
        return self.duel("guest", "--join", address, *flags, **options)

    def relay(self, host, **conditions):
        relay = Relay(host.address(), **conditions)
        self.callback(relay.close)
        return relay


@pytest.fixture
def arena():
    with Arena() as made:
        yield made


def inputs(journal):
    return [tuple(map(int, line.split()[1:3])) for line in journal]


def play_alone(journal, assets=ASSETS):
    """The journal of a plain run of the same inputs, and the matches that each side won."""
    done = run(BUILD / "tests/net/duel-alone", assets / "tiger.json", assets / "wolf.json",
               input="".join("%d %d\n" % pair for pair in inputs(journal)))
    return done.stdout.splitlines(), [int(won) for won in done.stderr.split()]


def through_a_rematch(duel, least):
    """The ticks until a second match is won. They vary, as the computer acts on what it guessed."""
    for ticks in range(least, 50000, 1000):
        duel.reaches(ticks)
        if sum(play_alone(duel.journal()[:ticks])[1]) >= 2:
            return ticks
    pytest.fail("there was no rematch")


# A round trip brings as many ticks as may be guessed, so only a wide window makes it quick.
@pytest.mark.parametrize("ticks, rewind", [(10000, 120), pytest.param(3000, 12, marks=slow)])
def test_two_duels_on_a_bad_network_end_as_a_local_run_of_their_inputs(arena, ticks, rewind):
    host = arena.host("--computer", "--rewind", rewind, "--seed", 1)
    relay = arena.relay(host)
    guest = arena.guest(relay.address, "--computer", "--rewind", rewind, "--seed", 2)
    if rewind == 120:
        ticks = through_a_rematch(host, ticks)
    for duel in host, guest:
        duel.reaches(ticks)
    guest.quit()
    host.quit()

    journal = host.journal()[:ticks]
    assert journal == guest.journal()[:ticks] == play_alone(journal)[0]
    assert all(len(set(held)) > 2 for held in zip(*inputs(journal)))
    for duel in host, guest:
        assert int(duel.says(r"(\d+) ran again")[1]) > ticks / 20
    assert 0.05 < relay.lost / relay.received < 0.15 and relay.overtaken > ticks / 100


def test_a_planted_desync_is_reported_on_both_sides_with_its_first_tick(arena):
    shutil.copytree(ASSETS, "assets")
    sheet = json.loads(Path("assets/wolf.json").read_text())
    for frame in sheet["frames"]:
        frame["duration"] += 17 * frame["filename"].startswith("cast")
    Path("assets/wolf.json").write_text(json.dumps(sheet))
    slower = Path(shutil.copy(demo("duel"), ".")).resolve()

    host = arena.host("--rewind", 60)
    relay = arena.relay(host)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LD_LIBRARY_PATH", str(BUILD / "engine"))
        guest = arena.guest(relay.address, "--rewind", 60, program=slower,
                            replay=[f"{tick} key h" for tick in range(1, 20000, 40)])
    told = [int(duel.says(r"Desync at tick (\d+): player 2's game differs")[1])
            for duel in (host, guest)]
    ours, theirs = (play_alone(host.journal(), assets)[0] for assets in (ASSETS, Path("assets")))
    first = next(tick for tick, line in enumerate(ours) if line != theirs[tick])
    assert told == [first, first] and first > 100


@pytest.mark.parametrize("game, version, words", [
    ("chess", "1", 'the host plays "chess", and the guest "duel"'),
    ("duel", "0", 'the host has version "0" of duel, and the guest "1"'),
])
def test_another_game_or_version_is_refused_in_words_on_both_sides(arena, game, version, words):
    stranger = arena.enter_context(subprocess.Popen([BUILD / "tests/net/stranger", game, version],
                                                    stdout=subprocess.PIPE, text=True))
    arena.callback(stranger.kill)
    guest = arena.guest(stranger.stdout.readline().strip())
    guest.says("Refused by 127.0.0.1:\\d+: " + words)
    assert words in stranger.stdout.readline()


@slow
def test_the_menus_button_starts_a_rematch(arena):
    host = arena.host("--computer", "--rewind", 120)
    guest = arena.guest(host.address(), "--rewind", 120,
                        replay=[f"{tick} key enter" for tick in range(1000, 200000, 50)])
    through_a_rematch(guest, 1000)
    assert any(held == REMATCH for _, held in inputs(guest.journal()))


def test_a_third_is_refused_and_the_host_takes_another_once_its_guest_has_left(arena):
    host = arena.host()
    guest = arena.guest(host.address())
    guest.reaches(1)
    arena.duel("third", "--join", host.address()).says("the game is full")
    host.says("A guest from 127.0.0.1:\\d+ was refused: the game is full")
    guest.quit()
    host.says("Player 2 has left")
    again = arena.guest(host.address())
    again.reaches(20)
    host.quit()
    again.says("The host has left")


@slow
def test_a_cut_cable_is_a_time_out_on_both_sides(arena):
    host = arena.host()
    relay = arena.relay(host, delay=0, loss=0)
    guest = arena.guest(relay.address)
    guest.reaches(1)
    relay.loss = 1
    host.says("Player 2 has stopped answering")
    guest.says("The host has stopped answering")


def test_a_recording_replays_the_match_to_the_pixel_with_nobody_there(arena):
    host = arena.host("--computer", "--rewind", 60)
    relay = arena.relay(host, delay=0.03)
    guest = arena.guest(relay.address, "--computer", "--rewind", 60, "--record", "run.replay")
    guest.reaches(300)
    last_frame = guest.quit()
    host.quit()
    heard = relay.received
    replayed = run(demo("duel"), "--replay", "run.replay", "--screenshot", "again.png")
    assert replayed.stdout.splitlines() == guest.journal()
    assert Image.open("again.png").convert("RGB").tobytes() == last_frame.tobytes()
    assert relay.received - heard < 20  # The goodbyes may still have been on their way.


def energy_after_the_gong(path):
    with wave.open(path) as sound:
        assert sound.getsampwidth() == 2
        samples = array.array("h", sound.readframes(sound.getnframes()))
        return sum(value * value for value in samples[2 * sound.getframerate() * 490 // 60:])


def test_a_hit_that_is_rolled_back_again_and_again_sounds_once(arena):
    run_alone = ["5 key right", "10 key enter", "500 key l", "700 end"]
    Path("alone.replay").write_text("\n".join(run_alone) + "\n")
    run(demo("duel"), "--replay", "alone.replay", *TINY, "--audio-out", "alone.wav")

    # Left and right together move nobody, but the guest keeps guessing them wrong.
    fidget = [f"{tick} key {key} for 2" for tick in range(1, 9000, 5) for key in "ad"]
    host = arena.host("--rewind", 2, "--delay", 0, replay=fidget)
    relay = arena.relay(host, delay=0.02, loss=0)
    guest = arena.guest(relay.address, "--rewind", 60, "--audio-out", "guest.wav",
                        replay=["500 key h"])
    guest.reaches(700)
    guest.quit()
    assert [held for _, held in inputs(guest.journal()) if held] == [FIREBALL]
    assert int(guest.says(r"(\d+) ran again")[1]) > 500
    assert energy_after_the_gong("guest.wav") == pytest.approx(energy_after_the_gong("alone.wav"),
                                                               rel=0.15)


@pytest.mark.parametrize("flags, words", [
    (["--join", "7777"], "give an address and a port"),
    (["--host", "127.0.0.1:77777"], "the port must be a number from 0 to 65535"),
    (["--host", "127.0.0.1:0", "--join", "127.0.0.1:1"], "either --host or --join"),
    (["--host", "127.0.0.1:0", "--delay", "soon"],
     '--delay is "soon", but takes a whole number from 0 to 30'),
])
def test_a_wrong_flag_says_what_is_right(flags, words):
    assert words in run(demo("duel"), "--frames", 1, *flags, status=1).stderr
