"""`foretype corpus`: the library, and the choice of what to mix."""

import click

import lm
from corpora.library import Library
from corpora.library.mix import Mix, parse_mix, shares
from lm.base.errors import ForetypeError
from tui.cli.inputs import encoding_option
from tui.cli.options import complete_corpus, json_option, model_option
from tui.cli.output import note, note_skipped, progress_bar, say, say_json, say_table
from tui.messages import counted
from tui.workspace.choices import mix_in_force


@click.group()
def corpus() -> None:
    """List, add and remove corpora, and choose their mix."""


@corpus.command("list")
@json_option
def list_corpora(as_json: bool) -> None:
    """Show each corpus: its share of the mix, size, order and origin."""
    entries = Library().entries()
    weights = shares(mix_in_force())
    if as_json:
        say_json([{**entry._asdict(), "weight": weights.get(entry.name, 0.0)} for entry in entries])
        return
    rows = [("name", "mix", "words", "order", "size", "origin")]
    for entry in entries:
        weight = weights.pop(entry.name, 0)
        rows.append(
            (
                entry.name,
                f"{weight:.0%}" if weight else "-",
                f"{entry.words:,}" if entry.words else "-",
                str(entry.order or "-"),
                f"{entry.size / 1e6:.1f} MB" if entry.size >= 1e5 else f"{entry.size / 1e3:.0f} kB",
                f"bundled: {entry.description}" if entry.bundled else entry.description,
            )
        )
    rows += [
        (path, f"{share:.0%}", "", "", "", "not in the library") for path, share in weights.items()
    ]
    say_table(rows, "<>>>><")


@corpus.command()
@click.argument("name")
@click.argument(
    "sources", metavar="SOURCE...", nargs=-1, required=True, type=click.Path(readable=False)
)
@click.option("--order", type=int, help="The longest n-gram, from 1 to 6. [default: 3]")
@click.option("--smoothing", type=click.Choice(lm.SMOOTHINGS), help="[default: kneser-ney]")
@click.option("--replace", is_flag=True, help="Start afresh if NAME exists.")
@encoding_option
@json_option
def add(
    name: str,
    sources: tuple[str, ...],
    order: int | None,
    smoothing: str | None,
    replace: bool,
    encoding: str | None,
    as_json: bool,
) -> None:
    """Make a corpus, or add text to one of yours.

    A SOURCE is a file, a folder, - for standard input, a URL, or git:PATH for a repository's
    commit messages. It may hold text, Markdown, HTML, mail or JSON Lines, also inside gz, bz2, xz,
    zip or tar. An ARPA or .ftm model is imported as it is.

    \b
    Examples:
      foretype corpus add notes ~/notes sent.mbox
      foretype corpus add commits git:.
      foretype corpus add news news.arpa.gz
    """
    with progress_bar() as progress:
        report = Library().add(
            name,
            sources,
            order=order,
            smoothing=smoothing,
            replace=replace,
            encoding=encoding,
            progress=progress,
        )
    if as_json:
        say_json({"name": name, **report._asdict()})
        return
    note_skipped(report.skipped)
    if report.secret_lines:
        note(f"Left out {counted(report.secret_lines, 'line')} that may hold a secret.")
    for line in report.notes:
        note(line)
    if report.extended:
        say(f"Added {counted(report.words, 'word')} to {name}.")
    else:
        say(f"Made {name}" + (f" from {counted(report.words, 'word')}." if report.words else "."))
        note(f"Write with it alone by `foretype corpus use {name}`, or mix it in with Ctrl+T.")


@corpus.command()
@click.argument("name", shell_complete=complete_corpus)
def remove(name: str) -> None:
    """Delete a corpus of yours. Its sources are not touched."""
    Library().remove(name)
    say(f"Removed {name}.")


@corpus.command()
@click.argument("choices", metavar="NAME[:WEIGHT]...", nargs=-1, shell_complete=complete_corpus)
@click.option("--default", is_flag=True, help="Go back to the default mix.")
def use(choices: tuple[str, ...], default: bool) -> None:
    """Choose the mix from now on. Weights are relative, and 1 unless given.

    \b
    Example:
      foretype corpus use notes:0.3 everyday:0.5 prose:0.2
    """
    if bool(choices) == default:
        raise click.UsageError("Name some corpora, or give --default.")
    library = Library()
    mix = parse_mix(choices) if choices else None
    if mix:
        library.mixture(mix).next_words()  # a choice that doesn't work is not stored
    library.choose(mix)
    say_table([(name, f"{share:.0%}") for name, share in shares(mix_in_force()).items()], "<>")


@corpus.command()
@click.argument(
    "sources", metavar="FILE...", nargs=-1, required=True, type=click.Path(readable=False)
)
@click.option("--all", "everything", is_flag=True, help="Consider every corpus in the library.")
@click.option("--dry-run", is_flag=True, help="Report the weights, and don't keep them.")
@model_option
@encoding_option
@json_option
def tune(
    sources: tuple[str, ...],
    everything: bool,
    dry_run: bool,
    mix: Mix | None,
    encoding: str | None,
    as_json: bool,
) -> None:
    """Fit the mix's weights to a sample of your writing.

    Perplexity is measured on a quarter of the text that the fitting does not see. The new weights
    are kept if they do better there.
    """
    from corpora.library.fitting import fit, read_sample

    library = Library()
    mix = mix_in_force(mix)
    before = dict.fromkeys([*mix, *(library.names() if everything else [])], 0.0) | shares(mix)
    if len(before) < 2:
        raise ForetypeError("one corpus has no weights to fit; name more with -m, or give --all")
    mixture = library.mixture(before)
    skipped: list[str] = []
    result = fit(mixture, read_sample(sources, mixture.tokenize, skipped, encoding))
    keep = not dry_run and result.after <= result.before
    if keep:
        library.choose(result.weights)
    note_skipped(skipped)
    if as_json:
        say_json({**result._asdict(), "kept": keep})
        return
    rows = [(name, f"{before[name]:.1%}", f"{result.weights[name]:.1%}") for name in before]
    perplexity = ("perplexity", f"{result.before:,.1f}", f"{result.after:,.1f}")
    say_table([("", "before", "after"), *rows, perplexity], "<>>")
    if not dry_run:
        note("This is now your mix." if keep else "No better on held-out text, so nothing changed.")
