"""What `train`, `convert` and `counts` share: estimating, shrinking and saving a model."""

from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import Any, TypeVar

import click

import lm
from lm.base.errors import ForetypeError
from lm.ngrams.formats import check_destination, format_of
from lm.ngrams.quantising import FEWEST_BITS, MOST_BITS
from lm.text.tokens import TOKENIZERS
from tui.cli.inputs import encoding_option
from tui.cli.output import note
from tui.messages import counted

Command = TypeVar("Command", bound=Callable[..., None])

TOKENIZER = click.Choice(TOKENIZERS)
SMOOTHING = click.Choice(lm.SMOOTHINGS, case_sensitive=False)


def _list_of(kind: type, example: str) -> Callable[..., list[Any] | None]:
    def parse(ctx: click.Context, param: click.Parameter, text: str | None) -> list[Any] | None:
        try:
            return None if text is None else [kind(part) for part in text.split(",")]
        except ValueError:
            raise click.BadParameter(f"expected numbers such as {example}") from None

    return parse


def _writable(ctx: click.Context, param: click.Parameter, path: str) -> Path:
    if not ctx.resilient_parsing:
        check_destination(path)
    return Path(path or "")


_ESTIMATOR_OPTIONS = [
    click.option("--k", type=float, help="For add-k."),
    click.option(
        "--lambdas",
        metavar="L1,L2,...",
        callback=_list_of(float, "0.1,0.3,0.6"),
        help="For interpolated and jelinek-mercer: one for each order, unigrams first.",
    ),
    click.option(
        "--vocabulary-size",
        type=click.IntRange(1),
        metavar="V",
        help="For add-one and add-k, if the counts are an excerpt.",
    ),
    click.option(
        "--unigram-prior",
        is_flag=True,
        default=None,
        help="For add-one and add-k: add more to a commoner word.",
    ),
    click.option(
        "--discount",
        metavar="D|D1,D2,D3",
        callback=_list_of(float, "0.75"),
        help="For kneser-ney. [default: estimated from the counts]",
    ),
    click.option("--factor", type=float, help="For stupid-backoff. [default: 0.4]"),
    click.option(
        "--plain",
        is_flag=True,
        default=None,
        help="For mle and interpolated: an unseen context gives 0, as in the textbook.",
    ),
]
_SETTINGS = ("k", "lambdas", "vocabulary_size", "unigram_prior", "discount", "factor", "plain")
_OPTIONS = [
    click.option(
        "-o",
        "--output",
        required=True,
        type=click.Path(),
        callback=_writable,
        help="NAME.ftm; or NAME.arpa or NAME.counts, with or without .gz.",
    ),
    *_ESTIMATOR_OPTIONS,
    click.option("--held-out", metavar="FILE", help="Tune k or the lambdas on this text."),
    click.option(
        "--prune",
        metavar="C2,C3,...",
        callback=_list_of(int, "2,3"),
        help="Keep the n-grams seen at least so often, from bigrams up.",
    ),
    click.option(
        "--prune-entropy",
        type=click.FloatRange(0, 1, max_open=True),
        metavar="T",
        help="Drop n-grams worth less than this share of perplexity, such as 1e-8.",
    ),
    click.option(
        "--quantise",
        "--quantize",
        type=click.IntRange(FEWEST_BITS, MOST_BITS),
        metavar="BITS",
        help="Round the numbers; 8 bits lose next to nothing.",
    ),
    click.option(
        "--keep-counts/--drop-counts",
        default=None,
        help="Counts let you change the smoothing and add text. [default: kept, unless shrinking]",
    ),
    encoding_option,
]


def modelling_options(command: Command) -> Command:
    """The command takes them as keyword arguments, and passes them on to the functions below."""
    return reduce(lambda inner, option: option(inner), reversed(_OPTIONS), command)


def estimator_options(command: Command) -> Command:
    """Those of the `modelling_options` that are the estimators' own."""
    return reduce(lambda inner, option: option(inner), reversed(_ESTIMATOR_OPTIONS), command)


def estimator_settings(options: dict[str, Any], tokenize: str) -> dict[str, Any]:
    settings = {name: options[name] for name in _SETTINGS if options[name] is not None}
    if options.get("held_out"):
        from corpora.readers import reader_for  # slow to import

        read = reader_for(tokenize)
        settings["held_out"] = list(read([options["held_out"]], encoding=options["encoding"]))
    return settings


def estimated_anew(
    model: lm.LanguageModel, smoothing: str | None, options: dict[str, Any]
) -> lm.LanguageModel:
    """The model itself, unless the options call for other smoothing."""
    settings = estimator_settings(options, model.tokenize)
    if not smoothing and not settings:
        return model
    if not isinstance(model, lm.Model):
        raise ForetypeError("a mixture can't be estimated anew; take one model at a time")
    model = model.reestimated(smoothing or model.smoothing, **settings)
    report_estimate(model, options)
    return model


def shrink_and_save(model: lm.Model | lm.Mixture, options: dict[str, Any]) -> None:
    output, floors, entropy = options["output"], options["prune"], options["prune_entropy"]
    shrinking = bool(floors or entropy or options["quantise"])
    keep = options["keep_counts"]
    keep = not shrinking or format_of(output) == "counts" if keep is None else keep
    if shrinking:
        if floors and not isinstance(model, lm.Model):
            raise ForetypeError("a mixture has no counts to prune by; use --prune-entropy")
        model = model.flattened()
        if floors or entropy:
            model = model.pruned(floors or (), entropy or 0, keep)
        if options["quantise"]:
            model = model.quantised(options["quantise"], keep)
    model.save(output, keep)
    note(f"Wrote {output}: {_summary(model)}, {output.stat().st_size / 1e6:,.1f} MB.")


def report_estimate(model: lm.Model, options: dict[str, Any]) -> None:
    for line in model.notes:
        note(f"note: {line}")
    if options.get("held_out"):
        for name, value in model.settings.items():
            if name in ("k", "lambdas"):
                note(f"tuned {name}: {_rounded(value)}")


def _rounded(value: Any) -> Any:
    return [*map(_rounded, value)] if isinstance(value, list) else float(f"{value:.3g}")


def _summary(model: lm.LanguageModel) -> str:
    if not isinstance(model, lm.Model):
        return f"a mixture of order {model.order}"
    unit = "character" if model.spells else "word"
    words = [counted(model.word_count, unit)] if model.word_count else []
    return ", ".join([f"order {model.order}", *words, counted(sum(model.ngram_counts), "n-gram")])
