"""tearless show, on files that other programs wrote."""

import json
import os
import shutil
import subprocess
import time
import wave
from pathlib import Path

import numpy
import pytest
from conftest import BUILD, SOURCE, run
from PIL import Image, ImageCms, ImageOps

pytestmark = pytest.mark.skipif(not (BUILD / "engine/cli/show/slide-show").exists(),
                                reason="the slide show is not built")
TEARLESS = BUILD / "engine/cli/tearless"
RED, GREEN, BLUE, GREY, BLACK = (200, 0, 0), (0, 200, 0), (0, 0, 200), (90, 90, 90), (0, 0, 0)
QUICK = "--seconds", "0.5", "--fade", "0"


@pytest.fixture(autouse=True)
def folder(headless_in_a_scratch_folder):
    Path("slides").mkdir()
    return Path("slides")


def plain(name, color, size=(160, 90)):
    Image.new("RGB", size, color).save(f"slides/{name}", "PNG" if name.lower().endswith("png") else "JPEG")


def film(name, color, seconds=1):
    run("ffmpeg", "-v", "error", "-f", "lavfi", "-i", f"color=0x{bytes(color).hex()}:160x90:d={seconds}",
        "-f", "lavfi", "-i", f"sine=440:d={seconds}", "-movflags", "+faststart", f"slides/{name}")


def frames(*ticks, flags=QUICK, replay="", mode="160x90"):
    """The pictures after those ticks, and the log."""
    Path("r.replay").write_text(replay)
    pictures = []
    for tick in ticks:
        log = run(TEARLESS, "show", "slides", "--mode", mode, "--frames", tick, "--screenshot", "s.png",
                  *flags, *(["--replay", "r.replay"] if replay else [])).stderr
        pictures.append(Image.open("s.png").convert("RGB"))
    return pictures, log


def near(a, b, within=4):
    return numpy.abs(numpy.asarray(a, int) - numpy.asarray(b, int)).max() <= within


def assert_colors(pictures, *colors):
    seen = [picture.getpixel((80, 20)) for picture in pictures]
    assert near(seen, colors), seen


def test_files_go_by_the_numbers_in_their_names_and_round_again(folder):
    for name, color in ("IMG_10.JPG", BLUE), ("img_9.jpeg", GREEN), ("IMG_008.png", RED):
        plain(name, color)
    for litter in "Thumbs.db", "._IMG_10.JPG", "IMG_10.AAE", "IMG_10.CR2":
        (folder / litter).write_bytes(b"\0litter")
    pictures, log = frames(20, 50, 80, 110)
    assert_colors(pictures, RED, GREEN, BLUE, RED)
    assert log == ""


def test_slides_keep_their_pace_after_a_year():
    for name, color in ("a.png", RED), ("b.png", GREEN), ("c.png", BLUE):
        plain(name, color)
    pictures, log = frames(9, 15, 38, 45, 68, 75, replay="10 idle 31536000\n")
    assert_colors(pictures, RED, GREEN, GREEN, BLUE, BLUE, RED)
    assert log == ""


def test_one_picture_fades_into_the_next_and_its_bars_with_it():
    plain("a.png", RED)
    plain("b.png", GREEN, (90, 90))
    (picture,), _ = frames(152, flags=("--seconds", "2", "--fade", "1"))
    assert near(picture.getpixel((80, 45)), (100, 100, 0), 12)
    assert near(picture.getpixel((5, 45)), (100, 0, 0), 12)


def quartered(size=(480, 320)):
    picture = Image.new("RGB", (2, 2))
    picture.putdata([RED, GREEN, BLUE, GREY])
    return picture.resize(size, Image.NEAREST)


def assert_shows(picture, expected, within=6):
    """Fitted, by PIL, and compared away from its edges."""
    expected = ImageOps.pad(expected, picture.size)
    spots = [(x, y) for x in (5, 60, 100, 155) for y in (20, 70)]
    assert near([picture.getpixel(at) for at in spots], [expected.getpixel(at) for at in spots], within)


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photograph_is_turned_as_its_exif_says(orientation):
    exif = Image.Exif()
    exif[0x112] = orientation
    quartered((1203, 801)).save("slides/a.jpg", exif=exif, progressive=orientation % 2)
    with open("slides/a.jpg", "ab") as file:
        file.write(b"\0\0\0\x18ftypmp42 the film of a motion photo")
    assert_shows(frames(10)[0][0], ImageOps.exif_transpose(Image.open("slides/a.jpg")))


def profile_with_red_and_blue_swapped():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.HEIC", "a.avif", "really-heic.jpg"])
def test_a_phones_picture_is_shown_in_the_colours_of_its_profile(name):
    quartered().save("source.jpg", quality=95, icc_profile=profile_with_red_and_blue_swapped())
    if name == "a.jpg":
        shutil.copy("source.jpg", "out")
    elif name == "a.png":
        quartered().save("out", "PNG", icc_profile=profile_with_red_and_blue_swapped())
    elif not shutil.which("heif-enc"):
        pytest.skip("heif-enc, of libheif-examples, is absent")
    else:
        run("heif-enc", "-q", "80", *(["-A"] if "avif" in name else []), "-o", "out", "source.jpg")
    os.rename("out", f"slides/{name}")
    assert_shows(frames(10)[0][0], Image.merge("RGB", quartered().split()[::-1]), within=12)


def test_a_profile_is_applied_to_colours_and_not_to_their_opacity():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    gamma = srgb.index(b"para") + 12
    darker = srgb[:gamma] + (4 << 16).to_bytes(4, "big") + srgb[gamma + 4:]
    Image.new("RGBA", (160, 90), (255, 128, 0, 128)).save("slides/a.png", icc_profile=darker)
    red, green, _ = frames(10)[0][0].getpixel((80, 20))
    assert near(red, 128) and green < 50


@pytest.mark.skipif(not shutil.which("heif-enc"), reason="heif-enc, of libheif-examples, is absent")
def test_a_heic_is_turned_as_a_phone_marks_it():
    quartered().save("source.png")
    run("heif-enc", "-q", "80", "-o", "out", "source.png")
    # heif-enc turns nothing, so a property that is not needed makes way for a quarter turn.
    Path("slides/a.heic").write_bytes(Path("out").read_bytes().replace(b"pixi\0", b"irot\1", 1))
    assert_shows(frames(10)[0][0], quartered().rotate(90, expand=True), within=12)


def test_a_photograph_of_108_megapixels_is_shown():
    Image.new("L", (12000, 9000), 90).save("slides/a.jpg")
    assert_colors(frames(10)[0], GREY)


def test_broken_and_half_copied_files_are_skipped_with_one_line_each(folder):
    plain("a.png", RED)
    plain("z.png", GREEN)
    quartered().save("whole.jpg")
    (folder / "b.jpg").write_bytes(Path("whole.jpg").read_bytes()[:1500])
    (folder / "c.png").touch()
    (folder / "d.mov").write_bytes(b"\0\0\0\x14ftypqt  " + bytes(100))
    (folder / "e.heic").write_bytes(b"\0\0\0\x14ftypheic" + bytes(100))
    (folder / "f.txt").write_bytes("Größe".encode("utf-16"))
    (folder / "g.pdf").touch()
    (folder / "h").mkdir()
    pictures, log = frames(20, 50, 200)
    assert_colors(pictures, RED, GREEN, RED)
    assert sorted(line.split("slides/")[1][0] for line in log.splitlines()) == list("bcdefgh")
    assert log.count("skipping") == 7 and "it ends early" in log and "Save it as UTF-8" in log


SCRIPT = """[show]
seconds = 0.5
fade = 0
background = #0000c8

[Über 100 Jahre [Teil 2], ein Name von weit mehr als fünfzig Zeichen.png]
seconds = 1 s ; twice as long
[skipped]
skip = yes
"""


@pytest.mark.parametrize("name, text", [
    ("show.ini", SCRIPT),
    ("Show.INI.txt", "\ufeff" + SCRIPT.upper().replace("\n", "\r\n\r\n  ").replace(" =", ":\u00a0"))])
def test_the_script_orders_times_and_skips_however_it_was_saved(folder, name, text):
    plain("a.png", RED, (9, 90))
    plain("U\u0308ber 100 Jahre [Teil 2], ein Name von weit mehr als fu\u0308nfzig Zeichen.png", GREEN)
    plain("skipped.png", GREY)
    (folder / name).write_bytes(text.encode())
    pictures, log = frames(20, 55, 80, 110, flags=())
    assert_colors(pictures, GREEN, GREEN, RED, GREEN)
    assert pictures[2].getpixel((5, 5)) == BLUE and log == ""


def test_each_mistake_in_the_script_is_named_and_the_rest_of_it_is_used(folder):
    plain("a.png", RED)
    plain("b.png", GREEN)
    (folder / "show.ini").write_text("secnods = 1\nfade = 0\n[b.png]\norder = random\nseconds = soon\n[c.png]\n")
    pictures, log = frames(20, flags=())
    assert_colors(pictures, GREEN)
    for words in ('show.ini:1: unknown key "secnods". Did you mean "seconds"', "show.ini:4: order belongs under",
                  "show.ini:5: seconds: ", "lists [c.png]"):
        assert log.count(words) == 1


def test_the_manuals_script_has_no_mistake(folder):
    (folder / "show.ini").write_text((SOURCE / "docs/show.md").read_text().split("```ini\n")[2].split("```")[0])
    (folder / "welcome.txt").write_text("Welcome")
    plain("harbour.jpg", RED)
    film("tour.mp4", GREEN)
    assert frames(700, flags=())[1] == ""


def inked_rows(picture, background):
    return numpy.flatnonzero((numpy.abs(numpy.asarray(picture, int) - background) > 30).any(axis=(1, 2)))


def test_a_text_is_a_caption_beside_a_picture_and_a_slide_alone(folder):
    plain("a.jpg", RED)
    (folder / "A.TXT").write_bytes("\ufeff100% %s 请稍候\r\n".encode())
    (folder / "b.txt").write_text("Title\n\n" + "many words " * 150)
    (captioned, text, again), log = frames(20, 50, 80, mode="640x360")
    assert inked_rows(captioned, RED).min() > 300 and again == captioned and log == ""
    rows = inked_rows(text, BLACK)
    assert 10 < rows.min() < 100 and 260 < rows.max() < 350


def test_a_caption_from_notepad_looks_like_a_clean_one(folder):
    for name, text in ("a", "The café\nby night"), ("b", "\ufeffThe café  \r\nby night\t \r\n\r\n"):
        plain(f"{name}.png", RED)
        (folder / f"{name}.txt").write_bytes(text.encode())
    (clean, saved), _ = frames(20, 50)
    assert saved == clean and inked_rows(clean, RED).size


def test_a_caption_or_font_that_cannot_be_used_is_told_once_and_not_on_each_round(folder):
    for name in "abcde":
        plain(f"{name}.png", RED)
    (folder / "a.txt").write_bytes("Größe".encode("cp1252"))
    (folder / "b.txt").write_text("Words")
    (folder / "show.ini").write_text("font = gone.ttf")
    log = frames(400)[1]
    assert log.count("a.txt: is not UTF-8") == log.count("gone.ttf") == 1


def test_a_text_is_skipped_just_past_its_greatest_size(folder):
    (folder / "a.txt").write_text("word " * 800)
    (folder / "b.txt").write_text("word " * 800 + "s")
    log = frames(50)[1]
    assert "b.txt: has more than 4000 bytes" in log and "a.txt" not in log


def listing(tick, *entries):
    return f"{tick} folder folder " + " ".join(f'"{name}" size {size}' for name, size in entries) + "\n"


def test_a_picture_that_keeps_changing_does_not_hold_the_show_up():
    plain("a.png", RED)
    plain("b.png", GREEN)
    replay = "".join(listing(tick, ("a.png", tick), ("b.png", 1)) for tick in range(0, 60, 10))
    assert_colors(frames(25, 50, replay=replay)[0], RED, GREEN)


def test_the_failure_of_a_file_is_not_held_against_the_one_that_replaced_it():
    plain("a.png", RED)
    replay = listing(0, ("a.png", 1)) + listing(5, ("a.png", 2)) + '5 job page-2 failed "it ends early"\n9 job page-2 made'
    assert_colors(frames(20, replay=replay)[0], RED)


@pytest.mark.parametrize("tick", [32, 50, 72, 85])
def test_slides_may_go_in_the_middle_of_a_fade_or_a_swipe(tick):
    for name, color in ("a.png", RED), ("b.png", GREEN), ("c.png", BLUE):
        plain(name, color)
    replay = listing(0, ("a.png", 1), ("b.png", 1), ("c.png", 1))
    later = sorted([(70, "70 swipe 20 40 to 120 40\n"), (tick, listing(tick, ("c.png", 1)))])
    pictures, log = frames(200, flags=("--seconds", "0.5", "--fade", "0.4"),
                           replay=replay + "".join(line for _, line in later))
    assert_colors(pictures, BLUE)
    assert log == ""


def test_a_gif_stays_as_long_as_a_picture_and_a_film_of_no_seconds_until_a_swipe(folder):
    Image.new("RGB", (160, 90), RED).save("slides/a.gif")
    film("b.mp4", GREEN, 0.2)
    plain("c.png", BLUE)
    (folder / "show.ini").write_text("[a.gif]\n[b.mp4]\nseconds = 0\n")
    assert_colors(frames(25, 60, 130, replay="100 key right")[0], RED, GREEN, BLUE)


def test_a_picture_fades_away_behind_a_film_with_holes():
    plain("a.png", RED)
    run("ffmpeg", "-v", "error", "-f", "lavfi", "-i", "color=black@0:160x90:d=2,format=argb",
        "-c:v", "qtrle", "slides/b.mov")
    (picture,), _ = frames(152, flags=("--seconds", "2", "--fade", "1"))
    assert near(picture.getpixel((80, 45)), (100, 0, 0), 15)


def test_a_new_volume_reaches_the_film_that_is_playing(folder):
    film("a.mkv", GREEN)
    (folder / "show.ini").touch()
    frames(100, flags=(*QUICK, "--audio-out", "mix.wav"),
           replay='0 file script ""\n3 file script volume = 0\n50 file script volume = 80')
    with wave.open("mix.wav") as mix:
        left = numpy.abs(numpy.frombuffer(mix.readframes(mix.getnframes()), "<i2")[::2])
        assert left[mix.getframerate() // 2:][:5000].max() < 10 and left[-5000:].max() > 100


def test_a_film_plays_to_its_end_with_its_sound_but_not_that_of_a_live_photo():
    plain("a.jpg", RED)
    film("a.MOV", BLUE)
    film("b.mp4", GREEN)
    pictures, log = frames(20, 40, 85, 105, flags=(*QUICK, "--audio-out", "mix.wav"))
    assert_colors(pictures, RED, GREEN, GREEN, RED)
    assert "a.MOV: has a picture of its name" in log
    with wave.open("mix.wav") as mix:
        assert mix.getsampwidth() == 2
        left = numpy.frombuffer(mix.readframes(mix.getnframes()), "<i2")[::2]
        heard = numpy.flatnonzero(numpy.abs(left) > 100) / mix.getframerate()
    assert abs(heard.min() - 0.53) < 0.06 and abs(heard.max() - heard.min() - 1) < 0.06


def test_a_film_alone_loops_with_no_gap_in_its_sound():
    film("a.mkv", GREEN)
    assert_colors(frames(200, flags=(*QUICK, "--audio-out", "mix.wav"))[0], GREEN)
    with wave.open("mix.wav") as mix:
        left = numpy.frombuffer(mix.readframes(mix.getnframes()), "<i2")[::2]
    assert numpy.diff(numpy.flatnonzero(numpy.abs(left) > 100)).max() < 500 and left[-500:].max() > 100


def test_swipes_and_keys_go_both_ways_and_a_short_drag_goes_back():
    for name, color in ("a.png", RED), ("b.png", GREEN), ("c.png", BLUE):
        plain(name, color)
    replay = "20 swipe 140 40 to 60 40\n80 swipe 50 40 to 54 40\n120 swipe 20 40 to 100 40\n180 key left"
    pictures, _ = frames(30, 75, 115, 175, 230, flags=("--fade", "0"), replay=replay)
    assert pictures[0].getpixel((20, 9)) == RED and pictures[0].getpixel((140, 9)) == GREEN
    assert_colors(pictures[1:], GREEN, GREEN, RED, BLUE)


def test_a_palm_that_slides_changes_no_slide():
    plain("a.png", RED)
    plain("b.png", GREEN)
    replay = "20 finger 0 down 140 40\n22 finger 0 move 60 40\n24 finger 0 cancel"
    assert_colors(frames(75, flags=("--fade", "0"), replay=replay)[0], RED)


def test_memory_stays_flat_through_many_large_photographs():
    for name in "abcd":
        quartered((1500, 1000)).save(f"slides/{name}.jpg")

    def peak_kib(changes):
        run("/usr/bin/time", "-f", "%M", "-o", "peak", TEARLESS, "show", "slides", "--mode", "640x360",
            "--seconds", "0.05", "--fade", "0.02", "--frames", 4 * changes)
        return int(Path("peak").read_text())

    assert peak_kib(80) < peak_kib(10) + 10000


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, Path("log").read_text()
        time.sleep(0.05)


def test_under_the_daemon_it_follows_its_folder_and_takes_a_deploy(prefix):
    top, tearless = prefix.parent, prefix / "bin/tearless"
    slides, socket = top / "slides", top / "show-socket"
    slides.mkdir()

    def ctl(*words, status=0):
        return run(tearless, "ctl", "--socket", socket, *words, status=status).stdout

    def shows(color):
        ctl("screenshot", "s.png")
        return near(Image.open("s.png").convert("RGB").getpixel((80, 20)), color)

    (top / "slide").mkdir()  # its name starts like the show's, but the show is not in it
    Path("kiosk.ini").write_text(
        f"[game slides]\nfolder = {top}/slide\ncommand = {tearless} show {slides} --fade 0.1\n")
    with open("log", "w") as log, subprocess.Popen(
            [tearless, "daemon", "--mode", "160x90", "--config", "kiosk.ini", "--socket", socket],
            stderr=log) as daemon:
        try:
            until(lambda: socket.exists() and json.loads(ctl("status", "--json"))["frames"] > 2)
            plain("a.jpg", RED)
            whole = Path("slides/a.jpg").read_bytes()
            (slides / "a.jpg").write_bytes(whole[:-100])
            until(lambda: "ends early" in Path("log").read_text())
            (slides / "a.jpg").write_bytes(whole)
            until(lambda: shows(RED))
            Image.new("RGB", (16, 9), GREEN).save(slides / "a.jpg")
            until(lambda: shows(GREEN))
            (slides / "a.jpg").unlink()
            until(lambda: shows(BLACK))

            (slides / ".locked").write_bytes(whole)
            (slides / ".locked").chmod(0)
            (slides / ".locked").rename(slides / "a.jpg")
            until(lambda: "Permission denied" in Path("log").read_text())
            (slides / "a.jpg").chmod(0o644)
            until(lambda: shows(RED))

            plain("a.jpg", BLUE)
            shutil.copytree("slides", "one-too-high/slides")
            ctl("deploy", "slides", "one-too-high", status=1)
            until(lambda: "there is nothing to show" in Path("log").read_text())
            ctl("deploy", "slides", "slides")
            until(lambda: shows(BLUE))
            status = json.loads(ctl("status", "--json"))
            assert status["restarts"] == 0 and status["games"][0]["gauges"]["slides"] == 1
        finally:
            daemon.terminate()


def test_a_folder_that_is_not_there_and_a_bad_flag_are_named():
    assert "nowhere: No such file" in run(TEARLESS, "show", "nowhere", status=1).stderr
    assert "--seconds: " in run(TEARLESS, "show", "slides", "--seconds", "soon", status=1).stderr
