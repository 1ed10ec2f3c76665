"""What reading markup costs, in processor time.

    python tests/benchmarks/markup.py FOLDER

FOLDER holds documents of any kinds. Each kind's are also repeated up to 1 MB, to time a key.
"""

import statistics
import sys
import time
from pathlib import Path

from lm.text.markup import as_prose, kind_of, read

SHORT = "Thank you for the report. I will look at it on Monday, and then we can "


def seconds(job, *arguments):
    start = time.process_time()
    job(*arguments)
    return time.process_time() - start


def read_all(documents):
    for kind, text in documents:
        list(read(text, kind).passages)


def key(text, kind):
    """The median cost of an edit, with all that an editor then asks."""
    prose = read(text, kind)
    passages = prose.passages
    at = max(passages[len(passages) // 2 :][:5], key=lambda each: len(each.text)).end
    costs = []
    for letter in " and then some more words" * 3:
        text = text[:at] + letter + text[at:]
        start = time.process_time()
        prose = prose.edited(text, at, at, at := at + 1)
        _ = prose.before(at), prose.changed, prose.words, prose.regions(at - 1000, at + 1000)
        costs.append(time.process_time() - start)
    return statistics.median(costs)


def main(folder):
    documents = [(kind_of(p), p.read_text("utf-8")) for p in sorted(Path(folder).iterdir())]
    size = sum(len(text) for _, text in documents)
    print(f"{size // 1000} kB, with imports: {seconds(read_all, documents):.3f} s")
    print(f"again: {seconds(read_all, documents):.3f} s")
    short = seconds(lambda: [read(SHORT).before(len(SHORT)) for _ in range(2000)]) / 2000
    print(f"a short text, up to its end: {short * 1e6:.0f} µs")
    print("kind      s/MB  for training  key in 5 kB  key in 1 MB")
    for kind in sorted({kind for kind, _ in documents} - {None, "data"}):
        text = "\n\n".join(text for each, text in documents if each == kind) + "\n\n"
        large = text * (1_000_000 // len(text) + 1)
        whole, training = seconds(read_all, [(kind, text)]), seconds(as_prose, text, kind)
        print(
            f"{kind:9} {whole / len(text) * 1e6:.2f} {training / len(text) * 1e6:13.2f}"
            f" {key(text[:5000], kind) * 1e3:9.2f} ms {key(large, kind) * 1e3:9.2f} ms"
        )


if __name__ == "__main__":
    main(sys.argv[1])
