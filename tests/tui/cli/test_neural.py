"""Getting, switching and removing the neural model, and every way in which that can fail."""

import json
import os
import subprocess
import sys
import threading
import time
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

pytest.importorskip("onnxruntime")

from corpora.library import neural
from lm import ForetypeError
from tests import tiny_transformer as tiny

REVISION = "ab" * 20


@pytest.fixture
def source(tmp_path):
    tiny.publish(tmp_path / "tiny")
    return tmp_path / "tiny"


def test_from_nothing_to_nothing(foretype, refused, source):
    assert "foretype neural get" in foretype("neural", "status").stdout
    assert "foretype neural get" in refused("neural", "on")
    assert foretype("neural", "off").exit_code == 0
    assert foretype("neural", "get", source).stdout == "tiny is installed and on.\n"
    foretype("neural", "off")
    status = json.loads(foretype("neural", "status", "--json").stdout)
    assert (status["name"], status["installed"], status["on"]) == ("tiny", True, False)
    foretype("neural", "on")
    assert foretype("neural", "status").stdout.startswith("tiny is on.")
    assert foretype("neural", "remove").stdout == "Removed the neural model.\n"
    assert not neural.installed() and (source / "model.safetensors").exists()


def cut(path):
    path.write_bytes(path.read_bytes()[:1000])


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda at: cut(at / "model.safetensors"), "damaged or incomplete"),
        (lambda at: cut(at / "tokenizer.json"), "damaged or incomplete"),
        (lambda at: (at / "config.json").write_text("[1"), "damaged or incomplete"),
        (lambda at: (at / "config.json").unlink(), "no config.json"),
        (lambda at: (at / "tokenizer.json").unlink(), "no tokenizer.json"),
        (lambda at: (at / "model.safetensors").rename(at / "model.bin"), "no model.safetensors"),
        (lambda at: tiny.publish(at, model_type="bert"), "its type is 'bert'"),
        (lambda at: tiny.publish(at, num_hidden_layers=3), "no 'layers.2."),
        (lambda at: tiny.publish(at, rope_scaling={"type": "yarn"}), "'yarn'"),
    ],
)
def test_a_bad_model_is_refused_and_the_old_one_stays(refused, source, spoil, message):
    neural.get(source)
    spoil(source)
    assert message in refused("neural", "get", source)
    assert neural.load().name == "tiny"
    assert {path.name for path in neural.folder().parent.iterdir()} <= {"model", "lock"}


@pytest.mark.parametrize("name", ["weights.bin", "body.onnx", "tokenizer.json", "manifest.json"])
def test_one_changed_bit_is_noticed_and_the_n_grams_go_on(foretype, source, name):
    neural.get(source)
    data = bytearray((neural.folder() / name).read_bytes())
    data[len(data) // 2] ^= 1
    (neural.folder() / name).write_bytes(data)
    result = foretype("generate", "Thank you", "--seed", 1)
    assert result.stderr.endswith("damaged; run `foretype neural get` again\n")
    assert result.stdout == foretype("generate", "Thank you", "--seed", 1, "--no-neural").stdout


def test_a_newer_format_is_named(source):
    neural.get(source)
    (neural.folder() / "manifest.json").write_text('{"version": 2}')
    with pytest.raises(ForetypeError, match="newer Foretype"):
        neural.load()


def test_without_the_extra_one_line_says_how_to_get_it(refused, source, monkeypatch):
    neural.get(source)
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    assert "pip install '.[neural]'" in refused("neural", "get")
    assert "pip install '.[neural]'" in refused("neural", "on")


def test_two_at_once_are_refused(source):
    def meanwhile(fraction, stage):
        with pytest.raises(ForetypeError, match="another Foretype"):
            neural.remove()

    neural.get(source, meanwhile)
    assert neural.is_on()


def test_a_job_gets_it_in_another_process(source):
    job = neural.fetch_job(str(source))
    job.start()
    deadline = time.monotonic() + 120
    while not (job.poll().report or job.poll().error) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert (job.poll().report, neural.is_on()) == ("tiny", True)


def test_using_it_loads_nothing_that_talks_to_a_network(source):
    neural.get(source)
    script = """
import os, sys
from corpora.library import neural
assert neural.is_on() and "numpy" not in sys.modules
neural.load().cache().probabilities([1])
assert not {"huggingface_hub", "onnx", "torch"} & sys.modules.keys()
assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
"""
    environment = {key: value for key, value in os.environ.items() if not key.startswith("ORT_")}
    subprocess.run([sys.executable, "-c", script], check=True, env=environment)


class Hub(BaseHTTPRequestHandler):
    """As much of the Hugging Face Hub as a download needs, for the one model "us/tiny"."""

    def do_HEAD(self):
        return self.begin()

    def do_GET(self):
        self.server.fetched.append(Path(self.path).name)
        self.wfile.write(self.begin())

    def begin(self):
        folder, status, body = self.server.folder, 200, b"{}"
        if self.path.startswith("/api/models/us/tiny"):
            files = [{"rfilename": path.name} for path in folder.iterdir()]
            body = json.dumps({"id": "us/tiny", "sha": REVISION, "siblings": files}).encode()
        elif self.path.startswith(f"/us/tiny/resolve/{REVISION}/"):
            body = (folder / Path(self.path).name).read_bytes()
        else:
            status = 404
        self.send_response(self.server.status or status)
        self.send_header("X-Error-Code", "RepoNotFound" if status == 404 else "")
        self.send_header("X-Repo-Commit", REVISION)
        self.send_header("ETag", sha256(body).hexdigest())
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return body

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub(source, program, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.folder, server.fetched, server.status = source, [], None
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        environment = os.environ | {
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "HF_HOME": str(tmp_path / "hf"),
            "HF_HUB_OFFLINE": "0",
            "NO_PROXY": "127.0.0.1",
        }
        server.get = lambda name: subprocess.run(
            [*program, "neural", "get", name], env=environment, capture_output=True, text=True
        )
        yield server
        server.shutdown()


def test_from_the_hub_it_fetches_only_safe_files_and_keeps_only_its_own(hub, source):
    for unsafe in ("pytorch_model.bin", "modeling.py"):
        (source / unsafe).write_text("never fetched")
    result = hub.get("us/tiny")
    assert (result.stdout, result.stderr) == ("us/tiny is installed and on.\n", "")
    assert hub.fetched[-3:] == ["config.json", "tokenizer.json", "model.safetensors"]
    assert neural.manifest().revision == REVISION
    assert not (neural.folder().parent / "download").exists()


def test_a_model_of_another_type_is_refused_before_its_weights_are_fetched(hub, source):
    tiny.publish(source, model_type="bert")
    assert "its type is 'bert'" in hub.get("us/tiny").stderr
    assert "model.safetensors" not in hub.fetched


@pytest.mark.parametrize(
    ("name", "status", "advice"), [("us/other", None, "check the name"), ("us/tiny", 400, "again")]
)
def test_a_failed_download_is_one_line(hub, name, status, advice):
    hub.status = status
    result = hub.get(name)
    (line,) = result.stderr.splitlines()
    assert (result.returncode, neural.installed()) == (2, False)
    assert line.endswith(advice)
