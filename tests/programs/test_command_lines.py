"""The commands and flags that a release has promised. Add to these lists, and never take away."""

import os
import re

import pytest
from conftest import BUILD, SOURCE, run

TOOL = BUILD / "engine/cli/tearless"
GAME = BUILD / "tests/replay/witness"

EVERY_GAME = """backend device connector mode rotate margin scaling fps frames screenshot capture
    capture-to record replay saves audio-device audio-out stats overlay watch seed clock threads simd
    kms-api pixel-format""".split()
COMMANDS = {
    "controls": "players buttons wait preset show reset state-folder",
    "ctl": "socket json seconds now",
    "daemon": "config socket check",
    "launcher": "title",
    "new": "engine revision",
    "path": "png",
    "probe": "",
    "render": "background size turn tilt clip time allow-missing",
    "rescue": "console force",
    "show": "seconds fade",
    "test": "update capture golden out vkms timeout tap junit",
    "view": "background clip turn tilt allow-missing",
    "vm": "kernel modules timeout cpus memory",
}


def flags_in(text):
    return set(re.findall(r"--([a-z][a-z-]*)", text))


def test_a_game_has_each_flag_and_the_manual_lists_the_same():
    page = (SOURCE / "docs/games.md").read_text()
    listed = flags_in(" ".join(re.findall(r"^\| (`--.*?`) \|", page.partition("## Flags")[2], re.M)))
    offered = flags_in(run(GAME, "--help").stdout.partition("Every Tearless game")[2])
    assert listed == offered - {"help", "version"} == set(EVERY_GAME)


@pytest.mark.parametrize("flag", ["backend", "kms-api", "pixel-format", "stats", "capture"])
def test_a_variable_is_read_as_its_flag_and_a_wrong_one_gives_status_2(flag):
    variable = "TEARLESS_" + flag.upper().replace("-", "_")
    said = run(GAME, "--backend=headless", "--frames=1", env=os.environ | {variable: "?"}, status=2)
    assert f'{variable} is "?"' in said.stderr


def test_every_command_is_listed_here():
    assert re.findall(r"^  ([a-z]+) ", run(TOOL, "--help").stdout, re.M) == list(COMMANDS)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_has_its_flags_and_refuses_others_with_status_2(command):
    shown = run(TOOL, command, "--help").stdout
    assert shown.startswith(f"usage: tearless {command}")
    assert run(TOOL, command, "-h").stdout == shown
    assert flags_in(shown) >= set(COMMANDS[command].split())
    refusal = run(TOOL, command, "--nonsense", status=2)
    assert "--nonsense" in refusal.stderr and not refusal.stdout


@pytest.mark.parametrize("words, said", [
    (["render", "--allow-missing=1"], 'does not take "--allow-missing=1"'),
    (["path", "-x"], 'does not take "-x"'),
    (["path", "--pn", "a.png"], 'does not take "--pn"'),
    (["new", "--engine"], 'a value must follow "--engine"'),
])
def test_a_wrong_flag_is_quoted_as_it_was_typed(words, said):
    assert said in run(TOOL, *words, status=2).stderr
