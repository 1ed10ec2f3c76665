"""`foretype train`: a model file from text, or from counts."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

import lm
from corpora.readers import read_verbatim, reader_for
from lm.base.errors import ForetypeError
from lm.models.training import DEFAULT_MEMORY, memory_needed
from lm.ngrams.formats import format_of
from lm.ngrams.trie import MAX_ORDER
from tui.cli import modelling
from tui.cli.inputs import name_of, read_input
from tui.cli.output import note, note_skipped, progress_bar

_SIZE = re.compile(r"(\d{1,9}(?:\.\d+)?) ?([MGT])(?:i?B)?", re.IGNORECASE)
_READING_SHARE = 0.4  # of the progress bar


def _bytes(ctx: click.Context, param: click.Parameter, size: str) -> int:
    found = _SIZE.fullmatch(size)
    if not found:
        raise click.BadParameter("expected a size such as 500M or 4G")
    return int(float(found[1]) * 2 ** (20 + 10 * "MGT".index(found[2].upper())))


@click.command()
@click.argument("sources", metavar="FILE...", nargs=-1, required=True, type=click.Path())
@click.option(
    "--order", type=click.IntRange(1, MAX_ORDER), help="[default: 3, or that of the counts]"
)
@click.option("--smoothing", type=modelling.SMOOTHING, default="kneser-ney", show_default=True)
@click.option(
    "--tokenize",
    type=modelling.TOKENIZER,
    help="With whitespace, a line is a sentence, as in KenLM. [default: prose, but not for counts]",
)
@click.option("--counts", is_flag=True, help="The files hold n-gram counts, not text.")
@click.option(
    "--min-count", type=click.IntRange(1), default=1, metavar="N", help="Rarer words are <unk>."
)
@click.option(
    "--max-words", type=click.IntRange(1), metavar="N", help="All but the commonest are <unk>."
)
@click.option("--vocabulary", metavar="FILE", help="Words that this file lacks are <unk>.")
@click.option("--closed", is_flag=True, help="A vocabulary with no <unk>.")
@click.option(
    "--memory",
    metavar="SIZE",
    default=f"{DEFAULT_MEMORY >> 30}G",
    callback=_bytes,
    show_default=True,
    help="Past this, work in temporary files.",
)
@modelling.modelling_options
def train(
    sources: tuple[str, ...],
    order: int | None,
    smoothing: str,
    tokenize: str | None,
    **options: Any,
) -> None:
    """Estimate a model from text, or from count files.

    \b
    Examples:
      foretype train notes/ -o notes.ftm
      foretype train corpus.txt -o corpus.arpa --order 5 --tokenize whitespace
      foretype train a.txt -o a.ftm --smoothing add-k --held-out b.txt --min-count 2
      foretype train --counts 1gms.gz 2gms.gz -o web.ftm --smoothing katz
    """
    output = options["output"]
    if output.exists() and any(Path(each).exists() and output.samefile(each) for each in sources):
        raise ForetypeError(f"{output}: the output would replace an input")
    from_counts = options["counts"] or all(format_of(each) == "counts" for each in sources)
    tokenize = tokenize or ("whitespace" if from_counts else "prose")
    settings = modelling.estimator_settings(options, tokenize)
    settings |= {name: options[name] for name in ("min_count", "max_words", "closed")}
    if options["vocabulary"]:
        settings["words"] = read_input(options["vocabulary"], options["encoding"]).text.split()
        if not settings["words"]:
            raise ForetypeError(f"{name_of(options['vocabulary'])}: no words")
    if from_counts:
        named = {name_of(source): source for source in sources}
        model = lm.train_on_counts(
            map(name_of, sources),
            order,
            smoothing,
            tokenize,
            read=lambda name: _utf8(named[name], options["encoding"]),
            **settings,
        )
    else:
        skipped: list[str] = []
        with progress_bar("Reading") as update:
            model = lm.train(
                reader_for(tokenize)(
                    sources,
                    encoding=options["encoding"],
                    skipped=skipped,
                    progress=lambda f: update(f * _READING_SHARE),
                ),
                order or 3,
                smoothing,
                tokenize,
                memory=options["memory"],
                progress=lambda f: update(_READING_SHARE + f * (1 - _READING_SHARE), "Counting"),
                **settings,
            )
        note_skipped(skipped)
        _note_if_over(options["memory"], model)
    modelling.report_estimate(model, options)
    modelling.shrink_and_save(model, options)


def _note_if_over(cap: int, model: lm.Model) -> None:
    least, _ = memory_needed(int(model.counts[0][:].sum()), len(model.vocabulary), model.order)
    if least > cap:
        note(f"note: this text needed about {least >> 20:,} MB, which is more than --memory")


def _utf8(source: str, encoding: str | None) -> Iterator[bytes]:
    if Path(source).is_dir():
        raise ForetypeError(f"{source}: a folder; name the count files in it")
    return map(str.encode, read_verbatim([source], encoding=encoding))
