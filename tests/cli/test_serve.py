import json
import os
import socket
import subprocess
import sys

import pytest
import requests


def failed_start(home, *arguments, **variables):
    command = [sys.executable, "-c", "from cli.main import termbound; termbound()", "serve"]
    environment = os.environ | variables | {"TERMBOUND_HOME": str(home)}
    done = subprocess.run(
        [*command, "--port", "0", *arguments],
        env=environment,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (done.returncode, done.stdout) == (1, "")
    (line,) = done.stderr.splitlines()
    return line


def test_the_first_start_says_how_to_sign_in_and_then_logs_json(serving, tmp_path):
    with serving(tmp_path / "home") as server:
        reply = requests.get(f"{server.url}/v1/terms?q=Rossi")
        with socket.create_connection(("127.0.0.1", int(server.url.split(":")[2]))) as client:
            client.sendall(b"Rossi is no request\r\n\r\n")
            assert b" 400 " in client.recv(1000)
    greeting, _, log = server.output.read_text().partition(f"{server.url}/signin\n")
    assert f"ready at {server.url}" in greeting
    assert "termbound keys create admin --role admin" in greeting
    request, malformed = map(json.loads, log.splitlines())
    assert request["request_id"] == reply.headers["X-Request-ID"]
    assert malformed["message"] == "Invalid request"
    assert "Rossi" not in log
    assert server.process.returncode == 0


def test_a_busy_port_ends_the_start_with_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        line = failed_start(tmp_path, "--port", str(port))
    assert line == f"Error: Cannot listen on 127.0.0.1, port {port}: Address already in use."


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"TERMBOUND_CORES": "many"}, "TERMBOUND_CORES"),
        ({"TERMBOUND_DEVICE": "cuda", "CUDA_VISIBLE_DEVICES": ""}, "cuda"),
    ],
)
def test_a_bad_setting_ends_the_start_with_one_line(tmp_path, variables, cause):
    assert cause.lower() in failed_start(tmp_path, **variables).lower()


def test_an_unusable_home_ends_the_start_with_one_line(tmp_path):
    (tmp_path / "file").touch()
    assert "Cannot open" in failed_start(tmp_path / "file")


def test_a_user_without_a_home_folder_needs_only_termbound_home(tmp_path):
    """Containers are often run under a user id that the system does not know."""
    unknown_user = "import os; os.getuid = os.geteuid = lambda: 2**31 - 2; "
    command = [sys.executable, "-c", unknown_user + "from cli.main import termbound; termbound()"]
    command += ["keys", "create", "cms", "--role", "translator"]
    without = subprocess.run(command, env={}, capture_output=True, text=True)
    assert without.stderr == "Error: This user has no home folder; set TERMBOUND_HOME.\n"
    subprocess.run(command, env={"TERMBOUND_HOME": str(tmp_path)}, check=True)
