import os
import subprocess
from pathlib import Path

import pytest
import requests

PROJECT = Path(__file__).parents[1]


@pytest.mark.full
def test_the_bundle_installs_with_no_index_and_serves(tmp_path):
    subprocess.run([PROJECT / "deploy/bundle.sh", tmp_path], check=True)
    subprocess.run("sha256sum -c *.sha256 && tar -xf *.tar", shell=True, cwd=tmp_path, check=True)
    (install,) = tmp_path.glob("*/install.sh")
    alone = {"PATH": os.environ["PATH"], "TERMBOUND_HOME": str(tmp_path / "home")}
    subprocess.run([install, tmp_path / "opt"], env=alone, check=True)

    command = [tmp_path / "opt/bin/termbound", "serve", "--port", "0"]
    with subprocess.Popen(command, env=alone, cwd=tmp_path, stdout=subprocess.PIPE) as server:
        try:
            url = server.stdout.readline().decode().split()[-1]
            body = {"text": "Il contratto collettivo è in vigore.", "target": "de"}
            assert "Kollektivvertrag" in requests.post(f"{url}/v1/translate", json=body).text
            for page in ("/", "/static/site.css", "/docs", "/docs/reference/start.js"):
                assert requests.get(url + page).status_code == 200
        finally:
            server.terminate()
