"""Time Foretype beside KenLM and Presage on any text, and print the table of docs/performance.md.

    python tests/benchmarks/speed.py TEXT [--kenlm DIR] [--only JOB]... [--scale BIG_TEXT]

TEXT is raw prose; 10 million words or more make a fair test. A peer that isn't installed is
skipped, and Foretype's own figure is still given. docs/performance.md has the method.
"""

import argparse
import heapq
import os
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from functools import cached_property
from importlib.util import find_spec
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from peers import KenLM, Presage

import corpora
import lm
from corpora.readers import read_prose
from lm.text.stream import encode
from lm.text.vocabulary import END, START

ORDER = 5
LINES = 100_000
SINGLE_LINES = 5000
STREAMED_WORDS = 10_000_000
HELD_OUT_WORDS = 1_000_000
RUN_OF_LINES = 100  # held out together, as parts of documents
KEYSTROKES = 3000
FORETYPE = [shutil.which("foretype", path=Path(sys.executable).parent) or "foretype"]


class Row(NamedTuple):
    job: str
    ours: str
    peer: str
    theirs: str
    ratio: str


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def run(*command, stdin=os.devnull):
    with Path(stdin).open("rb") as file:
        quiet = {"stdin": file, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
        return seconds(lambda: subprocess.run([*map(str, command)], check=True, **quiet))


def duration(time):
    if time < 1e-4:
        return f"{1e6 * time:.3g} µs"
    return f"{time:.3g} s" if time >= 0.1 else f"{1000 * time:.3g} ms"


def race(job, ours, peer, theirs):
    if theirs is None:
        return Row(job, duration(ours), peer, "skipped: not installed", "")
    return Row(job, duration(ours), peer, duration(theirs), f"{theirs / ours:.3g} times as fast")


def medians(rounds, *contenders):
    """Each contender's median time, taking turns so that a busy moment falls on all alike."""
    times = [[work and work() for work in contenders] for _ in range(rounds)]
    return [each[0] and statistics.median(each) for each in zip(*times, strict=True)]


class Bench:
    def __init__(self, text, folder, kenlm):
        self.text, self.folder, self.kenlm = text, folder, kenlm
        self.tokens = folder / "tokens.txt"

    @cached_property
    def lines(self):
        """The text as our tokeniser reads it, a sentence to a line."""
        if not self.tokens.exists():
            stream = encode(read_prose([self.text]))
            written = np.array([f"{form} " for form in stream.forms], object)
            written[[0, START, END]] = "UNK ", "", "\n"
            self.write(self.tokens.name, "".join(written[stream.ids]).split(" \n")[:-1])
        return self.tokens.read_text(encoding="utf-8").split("\n")[:-1]

    @cached_property
    def words(self):
        return sum(line.count(" ") + 1 for line in self.lines)

    def write(self, name, lines):
        (self.folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
        return self.folder / name

    def train(self, text, name, *options):
        return run(*FORETYPE, "train", text, "-o", self.folder / name, "--order", ORDER, *options)

    @cached_property
    def held_out(self):
        """Evenly spread runs of lines. `part.ftm` is the model of the others."""
        every = max(2, round(self.words / HELD_OUT_WORDS))
        parts = [], []
        for at, line in enumerate(self.lines):
            parts[at // RUN_OF_LINES % every == 0].append(line)
        if not (self.folder / "part.ftm").exists():
            self.train(self.write("part.txt", parts[0]), "part.ftm", "--tokenize", "whitespace")
        return parts[1]

    @cached_property
    def model(self):
        assert self.held_out
        return lm.load(self.folder / "part.ftm")

    @cached_property
    def arpa(self):
        if not (self.folder / "part.arpa").exists():
            self.model.save(self.folder / "part.arpa")
        return self.folder / "part.arpa"

    @cached_property
    def binary(self):
        """The same n-grams in KenLM's quickest structure, if its programs are there."""
        path = self.folder / "part.bin"
        if self.kenlm and not path.exists():
            self.kenlm.build(self.arpa, path)
        return path if path.exists() else None

    @cached_property
    def their_model(self):
        if not find_spec("kenlm"):
            return None
        import kenlm

        quiet = kenlm.Config()
        quiet.show_progress = False
        return kenlm.Model(str(self.binary or self.arpa), quiet)

    def training(self):
        job = f"{self.words:,} tokens to a {ORDER}-gram file"
        tokens = self.tokens
        theirs = self.kenlm and seconds(lambda: self.kenlm.train(tokens, ORDER, self.folder))
        ours = self.train(tokens, "all.ftm", "--tokenize", "whitespace")
        peer = "lmplz + build_binary"
        yield race(job, ours, peer, theirs)
        (self.folder / "all.ftm").unlink()
        yield race("The same from raw prose", self.train(self.text, "all.ftm"), peer, theirs)

    def importing(self):
        arpa, binary = self.arpa, self.folder / "part.bin"
        theirs = self.kenlm and seconds(lambda: self.kenlm.build(arpa, binary))
        ours = run(*FORETYPE, "convert", arpa, "-o", self.folder / "imported.ftm")
        job = f"ARPA import, {sum(self.model.ngram_counts):,} n-grams"
        yield race(job, ours, "build_binary", theirs)

    def perplexity(self):
        model, other, text = self.model, self.their_model, "\n".join(self.held_out)
        ours, theirs = medians(
            7,
            lambda: seconds(lambda: model.perplexity(text)),
            other and (lambda: seconds(lambda: sum(map(other.score, text.split("\n"))))),
        )
        job = f"Perplexity of {len(text.split()):,} held-out tokens"
        yield race(job, ours, "KenLM's Python module", theirs)

    def scores(self):
        """The held-out lines come round again until there are enough."""
        model, other = self.model, self.their_model
        lines = [*islice(cycle(self.held_out), LINES)]
        ours, theirs = medians(
            5,
            lambda: seconds(lambda: model.scores(lines)),
            other and (lambda: seconds(lambda: [*map(other.score, lines)])),
        )
        yield race(f"`scores` on {LINES:,} lines", ours, "a loop over KenLM's `score`", theirs)

    def one_line(self):
        """Each round has lines that neither has been asked before, so far as they last."""

        def timer(model):
            lines = cycle(self.held_out)
            return lambda: (
                seconds(lambda: [*map(model.score, islice(lines, SINGLE_LINES))]) / SINGLE_LINES
            )

        other = self.their_model
        ours, theirs = medians(9, timer(self.model), other and timer(other))
        row = race("`score` on one line", ours, "KenLM's `score`", theirs)
        yield row._replace(ratio=f"{ours / theirs:.3g} times as long") if theirs else row

    def streaming(self):
        words = sum(line.count(" ") + 1 for line in self.held_out)
        rounds = -(-STREAMED_WORDS // words)
        text, binary = self.write("streamed.txt", self.held_out * rounds), self.binary
        ours, theirs = medians(
            3,
            lambda: run(*FORETYPE, "score", text, "-m", self.folder / "part.ftm"),
            self.kenlm and (lambda: run(self.kenlm.query, "-v", "sentence", binary, stdin=text)),
        )
        yield race(f"`foretype score`, {words * rounds:,} words", ours, "KenLM's `query`", theirs)

    def next_words(self):
        model, other = self.model, self.their_model
        sample = self.held_out[:: len(self.held_out) // 50 + 1]
        contexts = [words[: len(words) // 2 + 1][1 - ORDER :] for words in map(str.split, sample)]
        ours = statistics.median(seconds(lambda c=c: model.next_words(c, 5)) for c in contexts)
        theirs = other and statistics.median(
            seconds(lambda c=c: top_five(other, c, model.vocabulary.words)) for c in contexts
        )
        job = f"Top 5 next words of {len(model.vocabulary):,}"
        yield race(job, ours, "KenLM's Python module", theirs)

    def quantising(self):
        small, text = self.folder / "small.ftm", "\n".join(self.held_out)
        self.model.quantised(8).save(small)
        ngrams = sum(self.model.ngram_counts)
        change = lm.load(small).perplexity(text) / self.model.perplexity(text) - 1
        theirs = "skipped: not installed"
        if self.kenlm:
            self.kenlm.build(self.arpa, self.folder / "small.bin", "-q", "8", "-b", "8", "trie")
            theirs = f"{(self.folder / 'small.bin').stat().st_size / ngrams:.2f}"
        ours, cost = f"{small.stat().st_size / ngrams:.2f}", f"perplexity {change:+.3%}"
        yield Row("Quantised, bytes per n-gram", ours, "KenLM's 8-bit trie", theirs, cost)

    def suggesting(self):
        """Each is asked after every key of the same passage, with its own English model."""
        prose = "".join(read_prose([self.text]))
        passage = " ".join(prose[len(prose) // 2 :][:KEYSTROKES].split())
        typed = [passage[:end] for end in range(1, len(passage))]
        assistant, presage = lm.Assistant(corpora.default_model()), Presage.find(self.folder)
        assistant.knowledge.warm_up()
        ours, theirs = (
            system and [seconds(lambda s=system, t=t: s.suggest(t, 5)) for t in typed]
            for system in (assistant, presage)
        )
        for name, rank in ("median", 50), ("99th percentile", 99):
            mine, other = (times and np.percentile(times, rank) for times in (ours, theirs))
            yield race(f"`suggest`, {name}", mine, "Presage", other)

    def starting(self):
        ours, theirs = medians(
            15,
            lambda: run(*FORETYPE, "predict", "Thank you very "),
            lambda: run(sys.executable, "-c", "import numpy"),
        )
        peer, ratio = '`python -c "import numpy"`', f"{ours / theirs:.3g} times as long"
        yield Row(
            "`foretype predict`, whole process", duration(ours), peer, duration(theirs), ratio
        )

    def scaling(self, big):
        """The cost per word of a large text, against that of every tenth line of it."""
        tenth, words = self.folder / "tenth.txt", [0, 0]
        with big.open("rb") as lines, tenth.open("wb") as sample:
            for at, line in enumerate(lines):
                words[at % 10 == 0] += len(line.split())
                sample.write(b"" if at % 10 else line)
        options = "--tokenize", "whitespace", "--memory", "4G"
        small, large = (self.train(text, "scale.ftm", *options) for text in (tenth, big))
        (self.folder / "scale.ftm").unlink()
        ratio = f"{large / sum(words) / (small / words[1]):.2f} times the cost per word"
        ours = f"{duration(large)}{peak_memory()}"
        yield Row(f"{sum(words):,} words", ours, "a tenth of them", duration(small), ratio)


def top_five(model, context, words):
    import kenlm

    state, after = kenlm.State(), kenlm.State()
    model.NullContextWrite(state)
    for word in context:
        model.BaseScore(state, word, after)
        state, after = after, state
    score = model.BaseScore
    scores = [score(state, word, after) for word in words]
    return heapq.nlargest(5, range(len(words)), key=scores.__getitem__)


def peak_memory():
    """Of the largest process run so far, where the system tells."""
    if not find_spec("resource"):
        return ""
    import resource

    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    return f", {peak / (2**30 if sys.platform == 'darwin' else 2**20):.2f} GB"


JOBS = (
    *("training", "importing", "perplexity", "scores", "one_line", "streaming"),
    *("next_words", "quantising", "suggesting", "starting"),
)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("text", type=Path, help="raw prose")
    parser.add_argument("--kenlm", metavar="DIR", help="where lmplz is, if not on the PATH")
    parser.add_argument("--only", action="append", choices=(*JOBS, "scaling"), help="repeatable")
    parser.add_argument("--scale", type=Path, metavar="BIG_TEXT", help="with a sentence to a line")
    parser.add_argument(
        "--keep", type=Path, metavar="DIR", help="reuse this text's models from there"
    )
    given = parser.parse_args()
    for path in filter(None, (given.text, given.scale)):
        if not path.is_file():
            parser.error(f"{path} is not a file")
    print(f"{os.cpu_count()} cores, Python {platform.python_version()}, numpy {np.__version__}\n")
    print("| Job | Foretype | Peer | Its figure | Result |\n" + "| --- " * 5 + "|")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ["FORETYPE_HOME"] = folder
        work = given.keep or Path(folder)
        work.mkdir(parents=True, exist_ok=True)
        bench = Bench(given.text, work, KenLM.find(given.kenlm))
        jobs = [getattr(bench, job)() for job in JOBS if job in (given.only or JOBS)]
        # First, since the peak memory that it reports is that of every process so far.
        for job in [bench.scaling(given.scale)] * bool(given.scale) + jobs:
            for row in job:
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
