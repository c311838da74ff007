import os
import re
import shutil
import socket
import struct
import threading
import time
from pathlib import Path

import numpy
import pytest
from conftest import run
from films import (H264, PLAYER, RATE, beeps, encode, ffmpeg, listen, numbered, onsets, picture,
                   play, tone)
from PIL import Image

pytestmark = [
    pytest.mark.skipif(not PLAYER.exists(), reason="libtearless-video was not built"),
    pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg is absent"),
]

KINDS = {
    "h264.mp4": H264,
    "open-gop.mkv": [*H264, "-x264-params", "open-gop=1"],
    "late-start.mp4": [*H264, "-output_ts_offset", 7],
    "broadcast.ts": [*H264, "-output_ts_offset", 1000],
    "fragments.mp4": [*H264, "-movflags", "frag_keyframe+empty_moov"],
    "bare.h264": H264,
    "h264.avi": H264,
    "vp9.webm": ["-c:v", "libvpx-vp9", "-deadline", "realtime", "-g", 12, "-pix_fmt", "yuv420p"],
    "no-index.mkv": [*H264, "-live", 1],
    "hevc.mov": ["-c:v", "libx265", "-preset", "ultrafast", "-g", 12, "-pix_fmt", "yuv420p10le",
                 "-x265-params", "log-level=none"],
    "mpeg2.mpg": ["-c:v", "mpeg2video", "-bf", 2],
}


@pytest.mark.parametrize("name", KINDS)
def test_each_tick_shows_the_picture_that_is_due_through_loops_and_seeks(name):
    film = encode(name, numbered(75), *KINDS[name])
    seeks = {320: 50, 330: 11, 340: 12, 350: 74, 360: 0, 370: 35, 380: 23, 381: 24, 382: 1}
    ticks = play(film, 400, "--loop", *[f"{at}:seek:{to / 30}" for at, to in seeks.items()])
    expected, halves = [], -1
    for tick in range(400):
        halves = 2 * seeks[tick] if tick in seeks else halves + 1
        expected.append(halves // 2 % 75)
    assert [tick.number for tick in ticks] == expected
    assert ticks[0].duration == pytest.approx(2.5, abs=0.001)


@pytest.fixture(scope="module")
def short(tmp_path_factory):
    """One second, with no sound."""
    return encode(tmp_path_factory.mktemp("films") / "short.mp4", numbered(30), *H264)


def test_a_film_ends_on_its_last_picture_until_it_is_sought(short):
    ticks = play(short, 80, "70:seek:0.5", "75:seek:1e30", "77:seek:nan", "78:seek:-3")
    assert [tick.state for tick in ticks[:60]] == ["playing"] * 60
    assert {tick[:3] for tick in ticks[61:70] + ticks[75:78]} == {("ended", 29, 1)}
    assert ticks[70][:3] == ("playing", 15, 0.5) and ticks[78][:3] == ("playing", 0, 0)


def test_a_paused_film_keeps_its_place_and_can_be_sought(short):
    ticks = play(short, 30, "--paused", "0:seek:0.2", "5:play", "15:pause", "20:seek:0.9")
    assert {tick[:3] for tick in ticks[:5]} == {("paused", 6, 0.2)}
    assert [tick.number for tick in ticks[5:20]] == [6, 6, 7, 7, 8, 8, 9, 9, 10, 10] + [11] * 5
    assert {tick[:3] for tick in ticks[20:]} == {("paused", 27, 0.9)}


def test_a_film_stands_still_while_its_game_is_away(short):
    numbers = [tick.number for tick in play(short, 40, "10:away", "30:back")]
    assert set(numbers[10:31]) == {5} and numbers[39] == 9


@pytest.mark.parametrize("name", ["uneven.mp4", "uneven.mkv"])
def test_pictures_may_last_for_different_times(name):
    times = "setpts='(N+gt(N,3)*40+gt(N,9)*7)/30/TB'"
    film = encode(name, numbered(20), "-vf", times, "-vsync", "vfr", *H264)
    starts = [n + (n > 3) * 40 + (n > 9) * 7 for n in range(20)]
    ticks = play(film, 131, "130:seek:1.2")
    assert [tick.number for tick in ticks[:130]] == [
        max(n for n in range(20) if 2 * starts[n] <= tick) for tick in range(130)]
    assert ticks[130].number == 3


@pytest.mark.parametrize("fps", [24, 60, 100, 240])
def test_any_rate_of_pictures_follows_the_ticks(fps):
    film = encode("film.mp4", numbered(fps), *H264, fps=fps)
    assert [tick.number for tick in play(film, 120, "--loop")] == [
        tick * fps // 60 % fps for tick in range(120)]


def test_the_picture_follows_a_change_of_size():
    small = encode("small.h264", numbered(12), *H264)
    large = encode("large.h264", numbered(12, 12, 192, 80), *H264)
    Path("both.h264").write_bytes(small.read_bytes() + large.read_bytes())
    ticks = play(Path("both.h264").resolve(), 60, "--loop")[::2]
    assert [(tick.number, tick.width, tick.height) for tick in ticks] == [
        (n % 24, *((96, 64) if n % 24 < 12 else (192, 80))) for n in range(30)]


PATCHES = numpy.array([[0, 0, 0], [255, 255, 255], [128, 128, 128], [200, 30, 40], [20, 180, 60],
                       [40, 60, 220], [224, 172, 140], [30, 30, 30]], "u1")


def chart(patches, width=128, height=32):
    row = patches[numpy.arange(width) * len(patches) // width]
    return numpy.broadcast_to(row, (2, height, *row.shape))


def patches_of(film, count=8):
    seen = picture(film)
    return seen[len(seen) // 2, (numpy.arange(count) * 2 + 1) * seen.shape[1] // (2 * count)]


@pytest.mark.parametrize("matrix, tag, span, form, width", [
    ("bt601", "smpte170m", "tv", "yuv420p", 1280), ("bt601", "bt470bg", "pc", "yuvj420p", 128),
    ("bt709", "bt709", "tv", "yuv420p", 128), ("bt709", "bt709", "pc", "yuv420p10le", 128),
    ("bt709", "bt709", "tv", "yuv422p10le", 128), ("bt2020", "bt2020nc", "tv", "yuv444p", 128),
    ("bt601", "unknown", "tv", "yuv420p", 640), ("bt709", "unknown", "tv", "yuv420p", 1280),
])
def test_colours_come_back_whatever_their_matrix_and_range(matrix, tag, span, form, width):
    film = encode("film.mp4", chart(PATCHES, width), "-vf",
                  f"scale=out_color_matrix={matrix}:out_range={span}:flags=accurate_rnd+bicubic",
                  "-pix_fmt", form, "-colorspace", tag, "-color_range", span, "-qp", 0)
    assert abs(patches_of(film)[:, :3] - PATCHES).max() <= 4


def wide_film(light, transfer):
    """From BT.709 light, in which 1 is 203 nits, by zimg."""
    if b" zscale " not in ffmpeg("-filters"):
        pytest.skip("this ffmpeg has no zscale")
    planes = numpy.moveaxis(chart(light[:, [1, 2, 0]].astype("<f4")), 3, 1)
    convert = (f"zscale=tin=linear:pin=bt709:min=gbr:rin=pc:npl=203:agamma=0:t={transfer}"
               ":p=bt2020:m=bt2020nc:r=tv,format=yuv420p10le")
    return encode("wide.mp4", planes.reshape(2, 32, 128, 3), "-vf", convert, "-qp", 0,
                  "-color_trc", transfer, "-color_primaries", "bt2020", "-colorspace", "bt2020nc",
                  form="gbrpf32le")


@pytest.mark.parametrize("transfer", ["smpte2084", "arib-std-b67", "bt2020-10"])
def test_wide_gamut_and_hdr_keep_ordinary_colours_as_they_were(transfer):
    dim = PATCHES * 0.72
    seen = patches_of(wide_film((dim / 255) ** 2.4, transfer))[:, :3]
    # The small primaries of a vivid colour are differences of large numbers.
    assert abs(seen - dim)[dim >= dim.max(1, keepdims=True) / 2].max() <= 3
    assert (abs(seen ** 2.4 - dim ** 2.4) <= 0.04 * (dim.max(1, keepdims=True) + 8) ** 2.4 + 150).all()


@pytest.mark.parametrize("transfer", ["smpte2084", "arib-std-b67"])
def test_hdr_highlights_are_rolled_off_and_not_clipped(transfer):
    nits = numpy.array([100, 150, 203, 300, 450, 650, 1000, 1000])
    seen = patches_of(wide_film(numpy.outer(nits / 203, [1, 1, 1]), transfer))
    assert (numpy.diff(seen[:7, 1]) > 1).all() and seen[2, 1] >= 220 and seen[6, 1] >= 254
    assert numpy.ptp(seen[:, :3], axis=1).max() <= 1


def corners(image):
    height, width = image.shape[:2]
    return (image[[4, height - 5]][:, [4, width - 5], :3] > 128).tolist()


@pytest.fixture(scope="module")
def quarters(tmp_path_factory):
    colours = numpy.array([[[255, 0, 0], [0, 255, 0]], [[0, 0, 255], [255, 255, 255]]], "u1")
    still = colours.repeat(21, 0).repeat(35, 1)
    return encode(tmp_path_factory.mktemp("films") / "film.mp4", numpy.array([still] * 2), *H264)


@pytest.mark.parametrize("a, b, c, d", [(x, 0, 0, y) for x in (1, -1) for y in (1, -1)] +
                         [(0, x, y, 0) for x in (1, -1) for y in (1, -1)])
def test_the_display_matrix_turns_and_flips_as_it_does_for_ffmpeg(quarters, a, b, c, d):
    data = bytearray(quarters.read_bytes())
    struct.pack_into(">5i", data, data.index(b"tkhd") + 44, a << 16, b << 16, 0, c << 16, d << 16)
    Path("turned.mp4").write_bytes(data)
    ffmpeg("-i", "turned.mp4", "-frames:v", 1, "theirs.png")
    ours, theirs = picture(Path("turned.mp4").resolve()), numpy.array(Image.open("theirs.png"))
    assert ours.shape[:2] == theirs.shape[:2] == ((42, 70) if a else (70, 42))
    assert corners(ours) == corners(theirs)


@pytest.mark.parametrize("shape, flags, size", [
    ("4/3", [], (128, 64)), ("1/2", [], (96, 128)), ("1", ["--most=48"], (48, 32)),
    ("1", ["--most=500"], (96, 64))])
def test_pixels_are_made_square_and_a_large_picture_is_shrunk(shape, flags, size):
    film = encode("film.mkv", numbered(2, 1365), "-vf", f"setsar={shape}", *H264)
    tick = play(film, 1, *flags)[0]
    assert (tick.number, tick.width, tick.height) == (1365, *size)


def test_a_film_is_drawn_in_the_middle_in_its_own_shape(quarters):
    play(quarters, 1, "--screenshot=screen.png")
    screen = numpy.array(Image.open("screen.png").convert("RGB"))
    bars = (screen == [0, 0, 255]).all(axis=(1, 2))
    assert bars.tolist() == [True] * 19 + [False] * 58 + [True] * 19
    assert corners(screen[19:77]) == corners(picture(quarters))


@pytest.mark.parametrize("name, options", [
    ("alpha.webm", ["-c:v", "libvpx-vp9", "-pix_fmt", "yuva420p", "-lossless", 1]),
    ("alpha.mov", ["-c:v", "prores_ks", "-profile:v", 4444]), ("alpha.apng", [])])
def test_what_is_behind_a_translucent_film_shows_through(name, options):
    colours = numpy.array([[255, 0, 0, 255], [255, 0, 0, 128], [255, 0, 0, 0]], "u1")
    play(encode(name, chart(colours, 96, 96), *options, form="rgba"), 1, "--screenshot=screen.png")
    screen = numpy.array(Image.open("screen.png").convert("RGB"), int)
    assert abs(screen[48, 16::32] - [[255, 0, 0], [128, 0, 127], [0, 0, 255]]).max() <= 4


def test_an_interlaced_film_is_not_combed():
    fields = numpy.zeros((12, 64, 96, 3), "u1")
    fields[:, ::2] = 255
    seen = picture(encode("film.ts", fields, *H264, "-qp", 4, "-flags", "+ilme+ildct"))
    assert seen.shape[:2] == (64, 96) and numpy.ptp(seen[..., 1]) < 16


def error_of(path):
    tick = play(Path(path).absolute(), 1)[0]
    assert tick.state == "broken" and tick.error.startswith(f"{Path(path).absolute()}: ")
    return tick.error


def test_cover_art_is_not_the_film(short):
    Image.new("RGB", (400, 400), "white").save("cover.png")
    cover = ["-i", "cover.png", "-map", 1, "-map", 0, "-c:v", "copy", "-disposition:0", "attached_pic"]
    ffmpeg("-i", short, *cover, "film.mp4")
    ffmpeg("-f", "lavfi", "-i", "sine=d=1", *cover, "song.mp4")
    assert play(Path("film.mp4").resolve(), 11)[10][:5:4] == ("playing", 96)
    assert "no moving picture" in error_of("song.mp4")


@pytest.mark.parametrize("name, options", [
    ("film.mp4", []), ("film.mp4", ["-movflags", "faststart"]), ("film.mkv", []), ("film.avi", [])])
def test_a_half_copied_film_is_refused_before_it_plays(name, options):
    noise = numpy.random.default_rng(1).integers(0, 256, (75, 32, 48, 3), "u1")
    whole = encode(name, noise, *H264, *options, sound=tone(2.5)).read_bytes()
    assert play(Path(name).resolve(), 1, "--silent")[0].state == "playing"
    for kept in (0, len(whole) // 2, len(whole) - 3000):
        for padding in (0, len(whole) - kept):
            Path(name).write_bytes(whole[:kept] + bytes(padding))
            if not (name == "film.avi" and padding and kept == len(whole) - 3000):  # only its index
                assert "opy " in error_of(name), (kept, padding)


def test_a_blemish_is_played_through_but_a_ruined_film_breaks():
    film = encode("film.mp4", numbered(90), *H264, "-movflags", "faststart")
    whole = film.read_bytes()
    middle = (whole.index(b"mdat") + len(whole)) // 2
    film.write_bytes(whole[:middle] + b"\xff" * 60 + whole[middle + 60:])
    assert play(film, 190)[-1][:2] == ("ended", 89)
    film.write_bytes(whole[:middle].ljust(len(whole), b"\xff"))
    ticks = play(film, 190)
    assert ticks[20][:2] == ("playing", 10) and "is damaged, after" in ticks[-1].error


def test_a_playlist_or_script_opens_nothing_that_it_names(short):
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}/film.ts"
        ffmpeg("-i", short, "-c", "copy", "other.ts")
        playlist = "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{}\n#EXT-X-ENDLIST\n"
        for name, text in {"far.m3u8": playlist.format(address), "notes.txt": "words\n" * 999,
                           "near.m3u8": playlist.format(Path("other.ts").resolve()),
                           "list.mp4": "ffconcat version 1.0\nfile other.ts\n"}.items():
            Path(name).write_text(text)
            assert "is not a film" in error_of(name)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_a_film_may_have_256_streams(short):
    for count in (256, 257):
        ffmpeg("-i", short, *["-map", "0"] * count, "-c", "copy", "-t", 0.1, f"{count}.mkv")
    assert play(Path("256.mkv").resolve(), 1)[0].state == "playing"
    assert "over 256 streams" in error_of("257.mkv")


def test_a_name_is_only_ever_a_files_name(short):
    for name in ("concat:a|b", "clip%03d.png", "no extension é"):
        assert play(Path(shutil.copy(short, name)).resolve(), 3)[2].number == 1


def test_a_missing_file_or_a_pipe_fails_at_once(tmp_path):
    os.mkfifo("pipe.mp4")
    assert "none.mp4: cannot be opened" in run(PLAYER, tmp_path / "none.mp4", status=1).stderr
    assert "pipe.mp4: is a folder, pipe" in run(PLAYER, tmp_path / "pipe.mp4", status=1).stderr


def test_a_film_that_plays_keeps_an_idle_game_awake(short):
    ticks = play(short, 12, "--real-time", "0:idle")
    assert ticks[-1].wall - ticks[0].wall < 6, "each tick would have slept for a second"


VP9 = KINDS["vp9.webm"]
SOUND_KINDS = {
    "aac.mp4": (48000, H264), "aac-44.mov": (44100, H264), "aac.mkv": (48000, H264),
    "opus.webm": (48000, VP9), "vorbis.webm": (44100, [*VP9, "-c:a", "libvorbis"]),
    "ac3.ts": (48000, [*H264, "-c:a", "ac3", "-output_ts_offset", 500]),
    "pcm-96.mov": (96000, [*H264, "-c:a", "pcm_s24le"]),
}


def flashes(ticks, numbers):
    """When each of these pictures comes up."""
    return numpy.array([i / 60 for i, tick in enumerate(ticks)
                        if tick.number in numbers and tick.number != ticks[i - 1].number])


@pytest.mark.parametrize("name", list(SOUND_KINDS)[::1 if os.environ.get("TEST_FULL") else 3])
def test_beeps_stay_with_their_pictures_after_seeks_pauses_and_100_loops(name):
    rate, options = SOUND_KINDS[name]
    film = encode(name, numbered(24), *options, sound=beeps(0.8, [0.2, 0.6], rate))
    steps = ["100:seek:0.5", "145:pause", "160:play", "195:seek:0.05", "210:away", "230:back"]
    ticks, heard = listen(film, 240 + 101 * 48, "--loop", *steps)
    seen = flashes(ticks, (6, 18))
    assert len(seen) > 205 and len(onsets(heard)) == len(seen)
    assert abs(onsets(heard) - seen).max() < 0.02
    assert numpy.diff(onsets(heard))[-200::2].sum() + numpy.diff(onsets(heard))[-199::2].sum() == (
        pytest.approx(80, abs=0.001))


@pytest.mark.parametrize("name", SOUND_KINDS)
def test_a_tone_goes_round_a_loop_with_no_gap_or_slip(name):
    rate, options = SOUND_KINDS[name]
    film = encode(name, numbered(15), *options, "-b:a", "192k", sound=tone(0.5, 200, rate))
    heard = listen(film, 150, "--loop")[1][:, 0]
    wave = numpy.exp(2j * numpy.pi * 200 * numpy.arange(len(heard)) / RATE)
    cycles = (heard * wave).reshape(-1, RATE // 200).mean(1)[2:]
    assert abs(cycles / numpy.median(abs(cycles)) - cycles[20] / abs(cycles[20])).max() < 0.2


def test_a_seek_goes_to_the_very_sample():
    noise = numpy.random.default_rng(2).integers(-9000, 9000, (2 * RATE, 2)) / 32768
    film = encode("film.mov", numbered(60), *H264, "-c:a", "alac", sound=(RATE, noise))
    heard = listen(film, 30, f"10:seek:{61234 / RATE}")[1]
    assert abs(heard[:8000] - noise[:8000]).max() < 1e-4
    assert abs(heard[12000:] - noise[61234 + 4000:][:12000]).max() < 1e-4


@pytest.mark.parametrize("delay, seconds, length", [(0.3, 0.3, 1), (0, 1.5, 1.5), (-0.4, 1, 1.4)])
def test_sound_and_picture_may_start_and_end_apart(short, delay, seconds, length):
    encode("sound.wav", numbered(1), "-vn", sound=beeps(seconds, [0.1]))
    ffmpeg("-itsoffset", max(-delay, 0), "-i", short, "-itsoffset", max(delay, 0), "-i", "sound.wav",
           "-c", "copy", "film.mkv")
    ticks, heard = listen(Path("film.mkv").resolve(), round(length * 120), "--loop")
    assert ticks[0].duration == pytest.approx(length, abs=0.002)
    assert onsets(heard) == pytest.approx(max(delay, 0) + 0.1 + numpy.array([0, length]), abs=0.002)
    assert flashes(ticks, [3]) == pytest.approx(max(-delay, 0) + 0.1 + numpy.array([0, length]))


def test_surround_sound_is_mixed_down_to_its_own_sides_without_clipping():
    speakers = numpy.zeros((RATE * 6 // 10, 6))
    for i, channels in enumerate([[0], [1], [2], [4], [5], [0, 1, 2, 4, 5]]):
        speakers[i * 4800:][:4800, channels] = 1.9 * tone(0.1)[1][:, None]
    film = encode("film.mkv", numbered(18), *H264, "-c:a", "flac", sound=(RATE, speakers))
    levels = listen(film, 36)[1].reshape(6, -1, 2).std(1)
    assert (levels > 0.1).tolist() == [[1, 0], [0, 1], [1, 1], [1, 0], [0, 1], [1, 1]]
    assert levels[5, 0] == pytest.approx(levels[[0, 2, 3], 0].sum(), rel=0.1)


def test_the_volume_fades_and_a_destroyed_or_silent_film_is_not_heard():
    film = encode("film.mov", numbered(60), *H264, "-c:a", "pcm_s16le", sound=tone(2, 600))
    ticks, heard = listen(film, 100, "0:volume:0", "0:volume:1:1", "70:volume:0.5", "90:destroy")
    levels = heard[:, 0].reshape(100, -1).std(1)
    levels /= levels[65]
    assert levels[:60] == pytest.approx(numpy.arange(60) / 60, abs=0.03)
    assert levels[72:90] == pytest.approx(0.5, abs=0.01) and not levels[92:].any()
    assert play(film, 10, "--silent")[9][:7:6] == ("playing", 1)
    run(PLAYER, "--mode=96x96", "--ticks=10", "--silent", "--audio-out=silent.wav", film)
    assert not Path("silent.wav").exists() or not any(Path("silent.wav").read_bytes()[44:])


def test_a_film_with_sound_ends_when_all_of_it_has_been_heard():
    ticks, heard = listen(encode("film.mp4", numbered(15), *H264, sound=tone(0.5)), 60)
    assert [tick.state for tick in ticks].index("ended") in (30, 31)
    assert heard[23500:23900].std() > 0.2 and not heard[24100:].any()


def test_the_picture_follows_the_sound_and_not_the_ticks_of_a_game_that_stalls():
    film = encode("film.mp4", numbered(300), *H264, sound=tone(10))
    ticks = play(film, 70, "--real-time", "50:stall:0.6")
    assert ticks[51].wall - ticks[49].wall > 0.6
    assert ticks[-1].time - ticks[49].time > 0.5, "20 ticks are a third of a second"


@pytest.mark.parametrize("flags", [[], ["--loop"]])
def test_a_replay_tells_the_game_what_the_recorded_run_was_told(flags):
    """In real time the film takes ticks to open and to seek, and follows its sound past a stall."""
    film = encode("film.mp4", numbered(30), *H264, sound=tone(1))
    words = [*flags, "--real-time", "5:seek:0.3", "6:seek:0.4", "15:pause", "18:play",
             "25:stall:0.3", "70:seek:0.2", "80:reload"]
    live = play(film, 95, *words, "--record=run.replay")
    again = play(film, 95, *words, "--replay=run.replay")
    assert [(tick.state, *tick[2:7]) for tick in again] == [(tick.state, *tick[2:7]) for tick in live]
    assert max(abs((tick.number - tick.time * 30 + 15) % 30 - 15) for tick in again) <= 1


def test_a_recording_has_a_line_only_where_a_film_breaks_its_stride(short):
    play(short, 100, "10:pause", "20:play", "--record=run.replay")
    assert re.findall(r"^\d+ video .*", Path("run.replay").read_text(), re.M) == [
        "0 video 0 rolling 0", "10 video 0 standing 166666660", "20 video 0 rolling 166666660",
        "71 video 0 ended 1000000000"]


def test_a_film_opens_leaps_and_breaks_when_its_recording_says(short):
    Path("run.replay").write_text('recorded "player"\n3 video 0 rolling 0\n'
                                  "6 video 0 rolling 500000000\n9 video 0 broken 500000000\n")
    ticks = play(short, 10, "--replay=run.replay")
    assert [tick.state for tick in ticks] == ["opening"] * 3 + ["playing"] * 6 + ["broken"]
    assert [tick.number for tick in ticks[2:9]] == [-1, 0, 0, 1, 15, 15, 16]
    assert "short.mp4: was broken when" in ticks[9].error


@pytest.mark.parametrize("width, height", [(1, 1), (2, 2), (7, 5), (18, 6), (33, 4), (1270, 2)])
def test_every_pixel_of_an_odd_size_is_painted(width, height):
    chroma = (width + 1) // 2 * ((height + 1) // 2)
    orange = b"FRAME\n" + bytes([140] * width * height + [66] * chroma + [188] * chroma)
    Path("film.y4m").write_bytes(f"YUV4MPEG2 W{width} H{height} F30:1 C420\n".encode() + 2 * orange)
    seen = picture(Path("film.y4m").resolve())
    assert seen.shape[:2] == (height, width) and abs(seen - (240, 120, 20, 255)).max() <= 4


@pytest.mark.skipif(not os.environ.get("TEST_FULL"), reason="it keeps real time: set TEST_FULL=1")
def test_in_real_time_beeps_reach_the_device_with_their_pictures_after_a_seek_and_100_loops():
    film = encode("film.mp4", numbered(9), *H264, sound=beeps(0.3, [0.1]))
    os.mkfifo("speaker")
    arrivals = []

    def hear():
        with open("speaker", "rb", buffering=0) as speaker:
            while block := speaker.read(1 << 16):
                samples = numpy.frombuffer(block, "<i2")[::2] / 32768
                arrivals.extend(time.monotonic() + numpy.flatnonzero(abs(samples) > 0.15)[:1] / RATE)

    listener = threading.Thread(target=hear, daemon=True)
    listener.start()
    ticks = play(film, 1900, "--loop", "--real-time", "--audio-device=file:speaker,raw", "50:seek:0.2")
    listener.join(5)
    heard = numpy.array(arrivals)[numpy.diff(arrivals, prepend=0) > 0.15]
    # A tick is reported by the next, which is about when a screen would show it.
    seen = [tick.wall for last, tick in zip(ticks, ticks[1:]) if last.number < 3 <= tick.number]
    apart = numpy.array([min(heard - moment, key=abs) for moment in seen])
    print("sound after picture, ms:", numpy.percentile(apart * 1000, [0, 5, 50, 95, 100]))
    assert len(seen) > 100
    assert max(numpy.median(abs(part)) for part in (apart[3:10], apart[-7:])) < 0.04
    assert numpy.percentile(abs(apart), 90) < 0.04
