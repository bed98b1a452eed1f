"""The tests run on the installed package, each in an empty folder."""

import json
import subprocess
import sysconfig
from pathlib import Path

import pytest

COMMAND = Path(sysconfig.get_path("scripts")) / "queenside"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def program():
    return COMMAND


@pytest.fixture
def printed():
    """The JSON that the installed command prints."""

    def run(arguments):
        done = subprocess.run([COMMAND, *arguments.split(), "--json"], capture_output=True)
        assert done.stdout, done.stderr
        return json.loads(done.stdout)

    return run
