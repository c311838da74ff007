"""The files that ship with the daemon, each put to the program that will read it."""

import contextlib
import json
import os
import re
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
from conftest import BUILD, SOURCE, run

SYSTEM = SOURCE / "engine/daemon/system"
DUMP = BUILD / "tests/kiosk/config-dump"
AWKWARD = "-\"it's\" $HOME `id` ~ %s\\n\n请稍候"


def needs(program, package):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program}, of {package}, is absent")


@pytest.fixture(scope="module")
def stage():
    """Not pytest's own folder, which the games' user cannot enter."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        run("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", folder)
        yield Path(folder)


@pytest.fixture(scope="module")
def prefix(stage):
    return next(stage.rglob("bin/tearless")).parents[1]


@contextlib.contextmanager
def serving(prefix, config, socket):
    """Gives the `ctl` of a headless daemon."""
    config.parent.mkdir(parents=True, exist_ok=True)
    config.write_text(f"[game Hello]\ncommand = {prefix}/bin/tearless-hello\n")
    with subprocess.Popen([prefix / "bin/tearless", "daemon", "--backend", "headless",
                           "--config", config, "--socket", socket]) as daemon:
        try:
            while not socket.exists():
                assert daemon.poll() is None
                time.sleep(0.02)
            yield lambda *words: run(prefix / "bin/tearless", "ctl", "--socket", socket, *words).stdout
        finally:
            daemon.terminate()


@pytest.fixture
def ctl(prefix, tmp_path):
    with serving(prefix, tmp_path / "etc/tearless/kiosk.ini", tmp_path / "s") as control:
        yield control


def test_the_example_reads_as_it_is_and_with_every_suggestion_taken(prefix):
    example = prefix / "share/tearless/kiosk.ini"
    assert "game campfire" not in run(DUMP, example).stdout
    Path("all.ini").write_text(re.sub(r"^;", "", example.read_text(), flags=re.MULTILINE))
    assert "game campfire" in run(DUMP, "all.ini").stdout


def test_the_manual_names_every_key_and_its_examples_read():
    manual = (SOURCE / "docs/kiosk-configuration.md").read_text()
    keys = re.findall(r'"([a-z_]+)"[,)]', (SYSTEM.parent / "config/keys.c").read_text())
    assert len(keys) > 40 and [key for key in keys if f"`{key}`" not in manual] == []
    whole, hours = re.findall(r"```ini\n(.*?)```", manual, re.DOTALL)
    for text in (whole, f"[game a]\ncommand = a\n[kiosk]\n{hours}"):
        Path("example.ini").write_text(text)
        assert "opens at minute" in run(DUMP, "example.ini").stdout


@needs("systemd-analyze", "systemd")
def test_systemd_accepts_the_unit_and_the_user(stage, prefix):
    unit = (prefix / "lib/systemd/system/tearless.service").read_text()
    Path("tearless.service").write_text(unit.replace('ExecStart="', f'ExecStart="{stage}'))
    complaints = run("systemd-analyze", "verify", "./tearless.service").stderr
    assert "tearless" not in complaints
    Path("etc").mkdir()
    run("systemd-sysusers", "--root", Path.cwd(), prefix / "lib/sysusers.d/tearless.conf")
    assert re.match(r"tearless:.*nologin", Path("etc/passwd").read_text())


@needs("promtool", "prometheus")
def test_each_alert_fires_for_a_broken_kiosk_and_not_for_a_sound_one():
    tests = SOURCE / "tests/kiosk/alerts_test.yml"
    run("promtool", "test", "rules", tests)
    for alert in re.findall(r"alert: (\w+)", (SYSTEM / "alerts.yml").read_text()):
        assert alert in tests.read_text() and alert in (SOURCE / "docs/fleet.md").read_text()


@needs("promtool", "prometheus")
def test_prometheus_accepts_the_metrics_and_they_have_all_that_the_alerts_use(ctl):
    ctl("lock", "--", AWKWARD)
    metrics = ctl("metrics")
    run("promtool", "check", "metrics", input=metrics)
    for name in re.findall(r"tearless_\w+", (SYSTEM / "alerts.yml").read_text()):
        assert re.search(rf"^{name}\b", metrics, re.MULTILINE)


def play(root, prefix="", status=0, hosts=("here",), **variables):
    """On this machine, under `root`, without the tasks that touch packages, users or services."""
    Path("hosts").write_text("\n".join([
        "[kiosks]", *hosts, "[kiosks:vars]", "ansible_connection=local", "ansible_become=false",
        "ansible_pipelining=true", "ansible_python_interpreter=/usr/bin/python3"]))
    variables = {"root": str(root), "prefix": str(prefix), "socket": f"{root}/s"} | variables
    scratch = {name: str(root / "ansible") for name in ("ANSIBLE_HOME", "ANSIBLE_REMOTE_TEMP")}
    return run("ansible-playbook", "-i", "hosts", SYSTEM / "fleet.yml", "--skip-tags=packages,system",
               "-e", json.dumps(variables), status=status, stdin=subprocess.DEVNULL,
               env=os.environ | scratch | {"LC_ALL": "C.UTF-8"}).stdout


@needs("ansible-playbook", "ansible-core")
def test_the_playbook_installs_configures_messages_and_locks(stage, prefix, ctl, tmp_path):
    run("tar", "-C", stage, "-cf", "tearless.tar", *os.listdir(stage))
    Path("good.ini").write_text("[game {{ inventory_hostname }}]\n"
                                f"command = {prefix}/bin/tearless-hello\n")
    Path("bad.ini").write_text("[game a]\ncomand = a\n")
    where = tmp_path, Path("/", prefix.relative_to(stage))

    play(*where, archive=f"{tmp_path}/tearless.tar", config=f"{tmp_path}/good.ini",
         message=AWKWARD, seconds=600, lock=AWKWARD)
    status = json.loads(ctl("status", "--json"))
    assert (status["game"], status["message"], status["lock_text"]) == ("here", AWKWARD, AWKWARD)

    assert "Did you mean" in play(*where, status=2, config=f"{tmp_path}/bad.ini")
    assert "[game here]" in Path("etc/tearless/kiosk.ini").read_text()
    play(*where, unlock="yes")
    assert not json.loads(ctl("status", "--json"))["locked"]


@needs("ansible-playbook", "ansible-core")
@pytest.mark.skipif("TEST_FULL" not in os.environ, reason="slow: ./dev test --full runs it")
def test_the_playbook_gives_an_update_to_the_rest_only_if_the_first_machine_runs_it(stage, prefix):
    def update(first_line, status):
        program = Path("version/tearless-hello").resolve()
        program.parent.mkdir(exist_ok=True)
        program.write_text(f"#!/bin/sh\n{first_line}\nexec {prefix}/bin/tearless-hello\n")
        program.chmod(0o755)
        return play(Path.cwd(), prefix, status, ("first", "second"), deploy=str(program.parent),
                    game="HELLO", watch=2, socket=f"{stage}/{{{{ inventory_hostname }}}}",
                    tearless=f"{prefix}/bin/tearless")

    with (serving(prefix, Path("first.ini"), stage / "first") as first,
          serving(prefix, Path("second.ini"), stage / "second") as second):
        assert "keeps failing here" in update('[ -n "$TEARLESS_BACKEND" ] || exit 1', status=2)
        assert not (stage / "second.state/versions").exists()
        update("", status=0)
        versions = {json.loads(ctl("status", "--json"))["version"] for ctl in (first, second)}
    assert len(versions) == 1 and "installed" not in versions


@needs("dpkg", "dpkg")
def test_the_playbook_names_the_package_of_each_library_that_is_linked(prefix):
    if "bookworm" not in Path("/etc/os-release").read_text():
        pytest.skip("the list is Debian 12's; the .deb finds its own")
    programs = [prefix / "bin/tearless", *prefix.rglob("libtearless*.so"), *prefix.rglob("game-keeper"),
                *prefix.rglob("slide-show")]
    linked = set(re.findall(r"NEEDED +(?!libtearless)(\S+)", run("objdump", "-p", *programs).stdout))
    listed = re.search(r"libraries: \[(.*?)\]", (SYSTEM / "fleet.yml").read_text(), re.DOTALL)[1]
    always_there = ["libc6", "libsystemd0", "libudev1", "libzstd1", "zlib1g"]
    files = run("dpkg", "--listfiles", *re.findall(r"lib[\w-]+", listed), *always_there).stdout
    assert len(linked) > 10 and linked - {Path(path).name for path in files.split()} == set()
