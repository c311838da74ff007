"""A game with sound, in the real loop. ALSA's null and file devices stand where a card would."""
import array
import math
import os
import re
import shutil
import subprocess
import time
import wave
from pathlib import Path

import pytest

from conftest import BUILD, run

GAME = BUILD / "tests/audio/sound-game"
pytestmark = pytest.mark.skipif(not GAME.exists(), reason="this build has no sound")
needs_real_time = pytest.mark.skipif(not list(BUILD.glob("engine/**/*window*.so")),
                                     reason="this build has no window, to keep real time in")


@pytest.fixture(autouse=True)
def tone(headless_in_a_scratch_folder, monkeypatch):
    """A fifth of a second of 500 Hz, at half of full scale."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "offscreen")
    with wave.open("tone.wav", "wb") as file:
        file.setparams((1, 2, 44100, 0, "NONE", ""))
        file.writeframes(array.array("h", (round(16384 * math.sin(math.tau * 500 * i / 44100))
                                           for i in range(8820))))


def samples_of(path):
    with wave.open(path) as file:
        assert (file.getframerate(), file.getnchannels()) == (48000, 2)
        return array.array("h", file.readframes(file.getnframes()))


def distance_from_the_tone(samples):
    """The root of the mean square, with full scale as 1."""
    return math.sqrt(sum((sample / 32768 - math.sin(math.tau * 500 * i / 48000) / 2) ** 2
                         for i, sample in enumerate(samples)) / len(samples))


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)


@pytest.fixture
def play():
    games = []

    def start(device, *words, **options):
        games.append(subprocess.Popen([GAME, "--backend", "window", "--audio-device", device, *words],
                                      stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
                                      **options))
        return games[-1]

    yield start
    for game in games:
        game.kill()
        game.communicate()


def end(game):
    game.terminate()
    errors = game.communicate(timeout=60)[1]
    assert game.returncode == 0, errors
    return errors


def test_the_mix_is_as_long_as_the_run_and_the_same_each_time(monkeypatch):
    assert not run(GAME, "tone.wav", "--pan=-1", "--frames", 60, "--audio-out", "a.wav").stderr
    monkeypatch.setenv("TEARLESS_AUDIO_OUT", "b.wav")
    run(GAME, "tone.wav", "--pan=-1", "--frames", 60, "--simd", "off")
    samples = samples_of("a.wav")
    assert len(samples) == 2 * 48000 and not any(samples[1::2])
    assert distance_from_the_tone(samples[::2]) < 1e-3
    assert samples == samples_of("b.wav")


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="it needs ffmpeg")
@pytest.mark.parametrize("name", ["tone.ogg", "tone.opus", "tone.flac", "TONE.MP3"])
def test_another_encoders_file_loops_without_a_gap(name):
    run("ffmpeg", "-i", "tone.wav", name)
    assert not run(GAME, name, "--pan=-1", "--frames", 60, "--audio-out", "a.wav").stderr
    # A frame lost at each seam would make it 0.05.
    assert distance_from_the_tone(samples_of("a.wav")[::2]) < 0.03


def test_a_replay_that_sleeps_is_written_with_its_sleep():
    Path("sleepy.replay").write_text("10 idle 2\n20 end\n")
    run(GAME, "tone.wav", "--replay", "sleepy.replay", "--audio-out", "a.wav")
    assert len(samples_of("a.wav")) == 2 * (2 * 48000 + 19 * 800)


@pytest.mark.parametrize("path, cause", [("no/such.wav", "No such file"), ("/dev/full", "")])
def test_a_mix_that_cannot_be_written_fails_the_run(path, cause):
    errors = run(GAME, "tone.wav", "--frames", 60, "--audio-out", path, status=1).stderr
    assert f"{path}: cannot be written: {cause}" in errors


def test_a_game_with_no_sound_says_why_there_is_no_file():
    assert "a.wav was not written" in run(GAME, "--frames", 1, "--audio-out", "a.wav").stderr


@needs_real_time
def test_a_game_that_idles_keeps_its_music_playing(play):
    game = play("file:out.raw,raw", "tone.wav", "--pan=-1", "--idle")
    until(lambda: os.path.exists("out.raw") and os.path.getsize("out.raw") > 4 * 48000)
    assert not end(game)
    left = array.array("h", Path("out.raw").read_bytes())[::2]
    assert max(left[-9600:-4800]) == pytest.approx(16384, rel=0.01)
    assert max(abs(a - b) for a, b in zip(left, left[1:])) < 1200 and left[-1] == 0


@needs_real_time
def test_a_device_that_is_missing_gets_one_line_and_is_taken_up_when_it_comes(play):
    """A hook reads its definition, as one does a card's. ALSA does not look at such a file twice."""
    Path("alsa.conf").write_text('@hooks [{ func load files ["card.conf"] errors false }]\n')
    game = play("late", "tone.wav", env=os.environ | {"ALSA_CONFIG_PATH": "alsa.conf"})
    assert 'the device "late" is not there' in game.stderr.readline()
    Path("new.conf").write_text("pcm.late { type null }\n")
    os.rename("new.conf", "card.conf")
    assert game.stderr.readline() == "tearless: sound is back.\n"
    assert not end(game)


@needs_real_time
def test_a_device_that_never_opens_holds_up_neither_the_game_nor_its_clock_nor_its_end(play):
    os.mkfifo("alsa.conf")
    game = play("default", "tone.wav", "--clock", env=os.environ | {"ALSA_CONFIG_PATH": "alsa.conf"})
    until(lambda: float(game.stdout.readline().split()[-1]) > 0.3)
    end(game)


def wakeups(game):
    statuses = [path.read_text() for path in Path(f"/proc/{game.pid}/task").glob("*/status")]
    return [re.search(r"\nvoluntary_ctxt_switches:\s*(\d+)", status)[1]
            for status in statuses if re.search(r"Name:\s*tl-(mixer|card|music)", status)]


@needs_real_time
def test_a_game_that_has_fallen_silent_closes_the_device_and_its_threads_sleep(play):
    game = play("file:out.raw,raw", "tone.wav", "--once")

    def is_open():
        return any(fd.resolve().name == "out.raw" for fd in Path(f"/proc/{game.pid}/fd").iterdir())

    until(is_open)
    until(lambda: not is_open())
    time.sleep(0.2)
    before = wakeups(game)
    time.sleep(0.6)
    assert len(before) == 3 and wakeups(game) == before


@needs_real_time
@pytest.mark.parametrize("flags, each", [([], 0), (["--misbehave"], 1)])
def test_the_mixing_thread_never_allocates_locks_or_reads(play, flags, each):
    spy = os.environ | {"LD_PRELOAD": str(BUILD / "tests/audio/libspy.so")}
    game = play("null", "tone.wav", "--busy", *flags, env=spy)
    until(lambda: float(game.stdout.readline().split()[-1]) > 0.7)
    counts = [int(count) for count in re.findall(r"\d+", end(game))]
    assert counts[:3] == [each] * 3 and counts[3] > 100
