"""`foretype classify`: which corpus each text is most like."""

from collections.abc import Iterator
from pathlib import Path

import click

import lm
from corpora.library import Library
from corpora.readers import is_model_file, reader_for
from corpora.storage.folders import walk
from lm.base.errors import ForetypeError
from lm.ngrams.trie import MAX_ORDER
from tui.cli.inputs import encoding_option, name_of
from tui.cli.modelling import TOKENIZER
from tui.cli.options import complete_corpus, json_option
from tui.cli.output import note_skipped, say_json, say_table


@click.command()
@click.argument("sources", metavar="FILE...", nargs=-1, required=True, type=click.Path())
@click.option(
    "-m",
    "--model",
    "names",
    metavar="CLASS",
    multiple=True,
    shell_complete=complete_corpus,
    help="A corpus, a model's path, or a file or folder of text. Give two or more.",
)
@click.option(
    "--tokenize",
    type=TOKENIZER,
    help="For classes given as text; characters tell languages apart. [default: prose]",
)
@click.option(
    "--order", type=click.IntRange(1, MAX_ORDER), default=3, show_default=True, help="For the same."
)
@click.option("--lines", is_flag=True, help="Classify each line by itself.")
@encoding_option
@json_option
def classify(
    sources: tuple[str, ...],
    names: tuple[str, ...],
    tokenize: str | None,
    order: int,
    lines: bool,
    encoding: str | None,
    as_json: bool,
) -> None:
    """Tell the author, topic or language of each text.

    A class gains nothing from having more text than the others.

    \b
    Examples:
      foretype classify letter.txt -m austen -m shakespeare
      foretype classify disputed/ -m first-author/ -m second-author/
      foretype classify --lines posts.txt -m fr.txt -m es.txt --tokenize characters
    """
    classes = _classes(list(dict.fromkeys(names)), tokenize, order, encoding)
    model, skipped = next(iter(classes.values())), list[str]()
    found = [
        (label, lm.classify(text, classes))
        for source in sources
        for name, whole in _files(
            source, "whitespace" if lines else model.tokenize, skipped, encoding
        )
        for label, text in _texts(name, whole, model, lines, skipped)
    ]
    if not found:
        raise ForetypeError(skipped[0] if skipped else f"{name_of(sources[0])}: no words")
    note_skipped(skipped)
    if as_json:
        say_json(
            [
                {"file": label, "class": ranked[0].name, "classes": [v._asdict() for v in ranked]}
                for label, ranked in found
            ]
        )
    else:
        rows = [
            (label, best.name, f"ahead by {second.behind:.3f} bits a token")
            for label, (best, second, *_) in found
        ]
        say_table(rows, "<<<")


def _classes(
    names: list[str], tokenize: str | None, order: int, encoding: str | None
) -> dict[str, lm.LanguageModel]:
    if len(names) < 2:
        raise click.UsageError("Give two or more classes, each with -m.")
    library = Library()
    models: dict[str, lm.LanguageModel] = {
        name: library.load(name)
        for name in names
        if name in library.names() or not Path(name).exists() or is_model_file(name)
    }
    ways = {model.tokenize for model in models.values()}
    if tokenize and ways - {tokenize}:
        raise ForetypeError(f"--tokenize {tokenize} can't apply to models trained another way")
    tokenize = tokenize or min(ways, default="prose")
    skipped: list[str] = []
    for name in names:
        if name not in models:
            text = reader_for(tokenize)([name], skipped=skipped, encoding=encoding)
            models[name] = lm.train(text, order, "mle", tokenize)
    note_skipped(skipped)
    labels = [Path(name).name.partition(".")[0] for name in names]
    labels = labels if all(labels) and len(set(labels)) == len(names) else names
    return {label: models[name] for label, name in zip(labels, names, strict=True)}


def _files(
    source: str, tokenize: str, skipped: list[str], encoding: str | None
) -> Iterator[tuple[str, str]]:
    """The name and text of a file, or of each readable one in a folder."""
    read = reader_for(tokenize)
    if not Path(source).is_dir():
        yield name_of(source), "".join(read([source], skipped=skipped, encoding=encoding))
        return
    for path in walk(Path(source), skipped.append, skipped.append):
        try:
            yield str(path), "".join(read([path], skipped=skipped, encoding=encoding))
        except ForetypeError as error:
            skipped.append(str(error))


def _texts(
    name: str, text: str, model: lm.LanguageModel, lines: bool, skipped: list[str]
) -> Iterator[tuple[str, str]]:
    if lines:
        numbered = enumerate(text.split("\n"), 1)
        yield from (
            (f"{name}:{at}", line) for at, line in numbered if line and len(model.encode(line))
        )
    elif len(model.encode(text)):
        yield name, text
    else:
        skipped.append(f"{name}: no words")
