"""`foretype words`: the writer's own words, blocked words, confusion sets and learned text."""

import sys

import click

from corpora.profile import Profile
from corpora.storage.saving import ChangedOnDisk
from lm.base.errors import ForetypeError
from tui.cli.inputs import STDIN, encoding_option, name_of, read_input
from tui.cli.options import json_option
from tui.cli.output import note, say, say_json, say_table
from tui.messages import counted, printable

_KINDS = ("added", "blocked", "confusions", "learned")
_words_argument = click.argument("entries", metavar="WORD...", nargs=-1, required=True)


@click.group()
def words() -> None:
    """Your own words, blocked words, and what was learned."""


@words.command("list")
@click.option("--only", type=click.Choice(_KINDS), help="Show one kind.")
@json_option
def list_words(only: str | None, as_json: bool) -> None:
    """Show your words by kind, the learned ones with counts."""
    profile = Profile(private=True)
    added, blocked, confusions = profile.words(), profile.blocked(), profile.confusions()
    learned = dict(profile.learned_words().most_common()) if only in (None, "learned") else {}
    if as_json:
        everything = dict(zip(_KINDS, (added, blocked, confusions, learned), strict=True))
        say_json(everything[only] if only else {**everything, "learning": bool(profile.learning)})
        return
    rows = [
        *(("added", word) for word in added),
        *(("blocked", word) for word in blocked),
        *(("confusions", " ".join(each)) for each in confusions),
        *(("learned", f"{word} {count}") for word, count in learned.items()),
    ]
    if only:
        say_table([(entry,) for kind, entry in rows if kind == only], "<")
    elif rows:
        say_table(rows, "<<")
    else:
        note("Nothing yet. Add a word with `foretype words add WORD`.")


@words.command()
@_words_argument
def add(entries: tuple[str, ...]) -> None:
    """Have words suggested, and never flagged."""
    Profile().add(entries)
    say(f"Added {counted(len(entries), 'word')}.")


@words.command()
@_words_argument
def block(entries: tuple[str, ...]) -> None:
    """Never suggest or generate these words."""
    Profile().block(entries)
    say(f"Blocked {counted(len(entries), 'word')}.")


@words.command()
@_words_argument
def confuse(entries: tuple[str, ...]) -> None:
    """Have the checker choose among words that you mix up."""
    Profile().add_confusions([entries])
    say(f"Added the confusion set {' / '.join(entries)}.")


@words.command()
@click.argument("entries", metavar="WORD...", nargs=-1)
@click.option("--learned", is_flag=True, help="Erase all that was learned from your typing.")
def forget(entries: tuple[str, ...], learned: bool) -> None:
    """Erase words from your lists and from the learned text."""
    if not entries and not learned:
        raise click.UsageError("Name some words, or give --learned.")
    if entries:
        Profile().forget(entries)
        say(f"Forgot {counted(len(entries), 'word')}.")
    if learned:
        Profile().forget_learned()
        say("Forgot all learned text.")


@words.command()
@click.argument("choice", type=click.Choice(["on", "off"]), required=False)
def learning(choice: str | None) -> None:
    """Show or set whether the editor learns from what you type."""
    profile = Profile()
    if choice:
        profile.set_learning(choice == "on")
    say(f"Learning is {'on' if profile.learning else 'off'}.")


@words.command()
@click.argument("file", default=STDIN, type=click.Path(dir_okay=False, allow_dash=True))
@click.option("--force", is_flag=True, help="Write over FILE, whatever it holds.")
def export(file: str, force: bool) -> None:
    """Write your lists and learned text to FILE or stdout."""
    profile = Profile(private=True)
    if file == STDIN:
        sys.stdout.buffer.write("\n".join(map(printable, profile.export().split("\n"))).encode())
        return
    try:
        profile.export_to(file, force)
    except ChangedOnDisk as error:
        raise ForetypeError(f"{error}; give --force to write over it") from None


@words.command("import")
@click.argument("file", type=click.Path(readable=False, allow_dash=True))
@encoding_option
def import_(file: str, encoding: str | None) -> None:
    """Merge in an export, or a plain list with one word a line."""
    Profile().import_(read_input(file, encoding).text, name_of(file))
    say(f"Imported {name_of(file)}.")
