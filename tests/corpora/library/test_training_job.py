import os
import signal
import time

import pytest

from corpora.library import Library
from corpora.library.training import TrainingJob


def finished(job):
    deadline = time.monotonic() + 60
    while not (job.poll().report or job.poll().error):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return job.poll()


def test_a_job_adds_the_corpus_and_prints_nothing(tmp_path, monkeypatch, capfd):
    (tmp_path / "corpora").mkdir()
    (tmp_path / "corpora" / "__init__.py").write_text("raise SystemExit('not ours')")
    (tmp_path / "corpora" / "owls.txt").write_text("Owls hunt mice")
    monkeypatch.chdir(tmp_path)
    job = TrainingJob("owls", ["corpora"], order=2)
    job.start()
    progress = finished(job)
    assert (progress.fraction, progress.error, progress.report.words) == (1, None, 3)
    assert len(progress.report.skipped) == 1
    assert Library().load("owls").order == 2
    assert capfd.readouterr() == ("", "")


def test_a_failure_is_reported(tmp_path):
    job = TrainingJob("owls", [tmp_path / "gone.txt"])
    job.start()
    assert "gone.txt: No such file" in finished(job).error


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a named pipe to hold the job midway")
@pytest.mark.parametrize("how", ["cancel", "kill"])
def test_a_stopped_job_leaves_the_library_as_it_was(tmp_path, how):
    library, text, pipe = Library(), tmp_path / "owls.txt", tmp_path / "pipe"
    text.write_text("Owls hunt mice.")
    library.add("owls", [text])
    before = {path: path.read_bytes() for path in library.folder.iterdir()}
    os.mkfifo(pipe)
    job = TrainingJob("owls", [text, pipe])
    job.start()
    with pipe.open("w"):  # returns once the job is reading
        if how == "cancel":
            job.cancel()
        else:
            os.kill(job.pid, signal.SIGKILL)
        assert finished(job).stage == {"cancel": "Cancelled", "kill": "Failed"}[how]
    assert {path: path.read_bytes() for path in library.folder.iterdir()} == before
