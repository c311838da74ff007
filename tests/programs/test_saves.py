from pathlib import Path

import pytest
from conftest import BUILD, run

WITNESS = BUILD / "tests/replay/witness"
FILE = Path("kept/witness.saves")


def earlier_runs(*flags):
    return int(run(WITNESS, "--frames", 2, *flags).stdout.split()[1])


def test_headless_saves_are_thrown_away_unless_given_a_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    assert [earlier_runs(), earlier_runs()] == [0, 0]
    assert not list(tmp_path.iterdir())
    assert [earlier_runs("--saves", "kept") for _ in range(3)] == [0, 1, 2]
    assert FILE.stat().st_mode & 0o777 == 0o600


def test_a_replay_reads_the_recorded_saves_and_writes_none():
    earlier_runs("--saves", "kept", "--record", "first")
    earlier_runs("--saves", "kept", "--record", "second")
    before = FILE.read_bytes()
    assert earlier_runs("--saves", "kept", "--replay", "first") == 0
    assert earlier_runs("--saves", "kept", "--replay", "second") == 1
    assert FILE.read_bytes() == before


def test_a_typed_replay_uses_a_folder_only_from_the_command_line(monkeypatch):
    Path("plain").write_text("1 key a")
    Path("rich").write_text("save runs 41")
    assert [earlier_runs("--saves", "kept", "--replay", "plain") for _ in range(2)] == [0, 1]
    before = FILE.read_bytes()
    assert earlier_runs("--saves", "kept", "--replay", "rich") == 41
    monkeypatch.setenv("TEARLESS_SAVES", "kept")
    assert earlier_runs("--replay", "plain") == 0
    assert FILE.read_bytes() == before


@pytest.mark.parametrize("content, complaint", [
    (b"", "is empty"),
    (b"\0" * 99, "zero byte"),
    (b'tearless-saves 1\nsave "runs" 7\n', "is cut short"),
    (b'tearless-saves 1\nsave "runs" 7\nend 5\n', ":3: the values do not match their checksum"),
    (b"tearless-saves 2\nnew things\n", "version 2"),
])
def test_an_unusable_file_is_reported_and_kept_each_time(content, complaint):
    FILE.parent.mkdir()
    for number in 1, 2:
        FILE.write_bytes(content)
        done = run(WITNESS, "--frames", 2, "--saves", "kept")
        assert done.stdout.startswith("runs 0\n")
        assert complaint in done.stderr and f"{FILE}.kept-{number}" in done.stderr
        assert Path(f"{FILE}.kept-{number}").read_bytes() == content
    assert earlier_runs("--saves", "kept") == 1


def test_a_file_edited_on_windows_is_read():
    FILE.parent.mkdir()
    FILE.write_bytes(b'\xef\xbb\xbftearless-saves 1\r\n\r\nSAVE runs  7 # mine\r\nend')
    assert earlier_runs("--saves", "kept") == 7


def test_a_place_that_cannot_be_written_stops_no_game_and_the_failure_is_replayed():
    Path("file").touch()
    done = run(WITNESS, "--frames", 9, "--saves", "file/kept", "--save-much", 4, "--record", "r")
    assert "flush file/kept/: the folder cannot be made" in done.stdout
    assert len(done.stderr.splitlines()) == 1
    assert run(WITNESS, "--replay", "r").stdout == done.stdout


def test_a_start_that_fails_is_followed_by_stop_and_saves_nothing():
    earlier_runs("--saves", "kept")
    before = FILE.read_bytes()
    failed = run(WITNESS, "--saves", "kept", "--sprite", "absent.png", status=1)
    assert "absent.png" in failed.stderr and "ticks 0" in failed.stdout
    assert FILE.read_bytes() == before
