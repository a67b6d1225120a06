import json
import subprocess

import pytest

from tools.paths import ROOT

NODE = ROOT / ".venv/bin/node"


@pytest.fixture(scope="session")
def node():
    def run(*arguments):
        command = [NODE, *arguments]
        done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="session")
def lab():
    """Ask the Lab's JavaScript one of the questions in answers.js."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([NODE, "tests/lab/answers.js"], cwd=ROOT, **pipes) as process:

        def ask(question, **given):
            line = json.dumps({"question": question, **given}, default=lambda array: array.tolist())
            print(line, file=process.stdin, flush=True)
            reply = json.loads(process.stdout.readline())
            assert "error" not in reply, reply["error"]
            return reply["answer"]

        yield ask
