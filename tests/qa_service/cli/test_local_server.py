import json
import os
import re
import shlex
import signal
import socket
import subprocess
from contextlib import ExitStack, suppress

import psutil
import pytest

from qa_service.cli import local_server
from qa_service.database import embedded
from tests.conftest import Api
from tests.qa_service.cli.command import MSA, NDA, SAMPLES, Pincite


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("local") / "data folder"
    yield home
    Pincite(PINCITE_HOME=home)("stop")


@pytest.fixture
def pincite(home):
    return Pincite(PINCITE_HOME=home)


def test_two_first_commands_start_one_server_on_a_free_port(pincite, home):
    with ExitStack() as stack:
        with suppress(OSError):  # taken already
            stack.enter_context(socket.create_server(("127.0.0.1", 8000)))
        firsts = [pincite.start("ask", contract, "Which law governs?", "--json") for contract in (MSA, NDA)]
        outputs = [first.communicate() for first in firsts]
    assert [first.returncode for first in firsts] == [0, 0], outputs
    assert all(json.loads(stdout)["found"] for stdout, _ in outputs)
    assert sum("Starting Pincite" in stderr for _, stderr in outputs) == 1
    assert not local_server.address(home).endswith(":8000")
    assert {each["filename"] for each in pincite.json("list")["documents"]} == {MSA.name, NDA.name}


def test_changed_settings_are_pointed_out(pincite):
    pincite("list")
    assert "pincite stop" not in pincite("list").stderr
    assert "other settings" in pincite.with_(PINCITE_PARSERS=1)("list").stderr


def test_a_killed_database_comes_back(pincite, home):
    pincite("add", NDA)
    os.kill(int((home / "postgresql" / "data" / "postmaster.pid").read_text().split()[0]), signal.SIGKILL)
    assert NDA.name in pincite("list").stdout


def test_doctor_names_the_part_that_fails(pincite):
    checks = pincite.with_(PINCITE_MODEL="nonsense").json("doctor", exits=4)["checks"]
    assert [check["name"] for check in checks if not check["ok"]] == ["language model"]


def test_sigterm_during_a_job_ends_cleanly_and_the_next_start_finishes_the_job(pincite, home, tmp_path):
    long = tmp_path / "long.txt"
    long.write_text(
        "\n\n".join(f"{number}. Lot {number}. {'Buyer shall pay for it. ' * 30}" for number in range(1, 60))
    )
    pincite("add", long)
    server = psutil.Process(local_server.find(home).pid)
    children = server.children()
    server.terminate()
    _, left = psutil.wait_procs([server, *children], timeout=120)
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in left)
    assert "Traceback" not in local_server.log_path(home).read_text()

    pincite("list")
    with Api(base_url=local_server.address(home), timeout=60) as api:
        api.wait_for_jobs()
        assert all(each["embedded"] for each in api.get("/documents").json()["documents"])


def test_a_stale_state_file_never_gets_a_stranger_killed(tmp_path):
    with subprocess.Popen(["sleep", "60"]) as stranger:
        (tmp_path / "server.json").write_text(json.dumps(local_server.Server(stranger.pid, True, "")._asdict()))
        assert Pincite(PINCITE_HOME=tmp_path)("stop").stdout == "Nothing was running.\n"
        assert stranger.poll() is None
        stranger.kill()


def test_doctor_tells_of_the_running_servers_model_and_not_the_shells(pincite):
    def said(shell):
        return next(each["detail"] for each in shell.json("doctor")["checks"] if each["name"] == "language model")

    with socket.create_server(("127.0.0.1", 0)) as unasked:
        url = f"http://127.0.0.1:{unasked.getsockname()[1]}/v1"
        with_model = pincite.with_(PINCITE_MODEL="custom:stand-in", PINCITE_MODEL_URL=url)
        pincite("list")
        assert said(with_model).startswith("none in the running server")
        pincite("stop")
        with_model("list")
        assert said(pincite).startswith("the running server sends contracts' words")


def test_serve_replaces_a_killed_server_and_suggests_a_question_that_works(pincite, home):
    pincite("list")
    os.kill(local_server.find(home).pid, signal.SIGKILL)
    with pincite.start("serve", "--samples", stderr=subprocess.STDOUT) as server:
        greeting = ""
        while " ask " not in greeting:
            greeting += (line := server.stdout.readline())
            assert line, greeting
        try:
            assert local_server.address(home) in greeting
            suggested = shlex.split(re.search(r" (ask .*)", greeting)[1])
            assert "ninety (90) days" in pincite(*suggested).stdout
            assert len(pincite.json("list", "--collection", "samples")["documents"]) == len(list(SAMPLES.rglob("*.*")))
            assert "already serving" in pincite("serve", exits=4).stderr
        finally:
            stopped = pincite("stop").stdout
    assert (stopped, server.returncode) == ("Stopped the server and the database.\n", 0)
    assert not embedded.is_running(home)
