"""Scores Foretype on the text that it is given, and prints the manual's tables as Markdown.

Given none, it scores the project's own few pages, which only shows that all is working.
"""

import argparse
import json
from pathlib import Path

import corpora
import lm
from tests.accuracy import spelling, writing
from tests.accuracy.edited import KNOWN_MISTAKES, edited
from tests.accuracy.words import documents, plain_words, spread

OWN_TEXTS = sorted(Path(__file__).with_name("texts").glob("*.txt"))
INPUTS = {
    "typing": "texts to type; blank lines part documents, or line ends if there are none",
    "learning": "the same, but each document is learned once it is typed",
    "phrases": "texts in which to offer phrases",
    "generation": "texts whose sentences to finish",
    "mistakes": 'lines of JSON such as {"text": "teh end", "fixed": "the end"}',
    "confusions": "texts with no mistakes, a sentence a line, to swap confusable words into",
    "edited": f"folders of edited documents; {KNOWN_MISTAKES} there lists any real mistakes",
}
SAMPLE_WORDS, SAMPLE_LINES, SAMPLE_USES = 4000, 1500, 15


def arguments(argv):
    parser = argparse.ArgumentParser(prog="make accuracy ARGS=", description=__doc__)
    for name, meaning in INPUTS.items():
        parser.add_argument(f"--{name}", nargs="+", default=[], type=Path, help=meaning)
    parser.add_argument("--neural", action="store_true", help="with the installed neural member")
    parser.add_argument("--sample", action="store_true", help="score a fixed part of each file")
    given = parser.parse_args(argv)
    paths = [path for name in INPUTS for path in getattr(given, name)]
    if missing := [str(path) for path in paths if not path.exists()]:
        parser.error(f"not found: {', '.join(missing)}")
    if not paths:
        given.typing = given.learning = given.phrases = OWN_TEXTS
        given.generation = given.confusions = OWN_TEXTS
    return given


def print_table(title, paths, measure):
    for number, path in enumerate(paths):
        row = {"Text": path.stem} | measure(path)
        if number == 0:
            print(f"\n## {title}\n\n| {' | '.join(row)} |\n|{' --- |' * len(row)}")
        print(f"| {' | '.join(row.values())} |", flush=True)


def main(argv=None):
    given = arguments(argv)
    model = corpora.default_model()
    neural = {"neural": corpora.neural_model()} if given.neural else {}

    def on_documents(measure, **settings):
        def row(path):
            found = documents(path.read_text("utf-8-sig"))
            chosen = spread(found, lambda each: len(plain_words(each)), given.sample * SAMPLE_WORDS)
            return measure(lm.Assistant(model, **neural), chosen, **settings)

        return row

    def lines(path):
        return [line for line in path.read_text("utf-8-sig").split("\n") if line.strip()]

    def mistakes(path):
        rows = map(json.loads, spread(lines(path), lambda _: 1, given.sample * SAMPLE_LINES))
        pairs = [(row["text"], row["fixed"]) for row in rows]
        return spelling.mistakes(lm.Assistant(model, **neural), pairs)

    def confusions(path):
        settings = {"most_uses": SAMPLE_USES} if given.sample else {}
        return spelling.confusions(lm.Assistant(model, **neural), lines(path), **settings)

    def folder(path):
        return edited(path, given.neural)

    print_table("Prediction", given.typing, on_documents(writing.prediction))
    learning = on_documents(writing.prediction, learning=True)
    print_table("Prediction, learning", given.learning, learning)
    print_table("Phrases", given.phrases, on_documents(writing.phrases))
    print_table("Generation", given.generation, on_documents(writing.generation))
    print_table("People's mistakes", given.mistakes, mistakes)
    print_table("Swapped confusions", given.confusions, confusions)
    print_table("Edited documents (wrong ones per 10,000 words)", given.edited, folder)


if __name__ == "__main__":
    try:
        main()
    except (lm.ForetypeError, OSError, UnicodeError, json.JSONDecodeError) as error:
        raise SystemExit(f"accuracy: {error}") from None
