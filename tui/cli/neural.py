"""`foretype neural`: the optional transformer."""

import click

from corpora.library import neural as library
from lm.base.errors import ForetypeError
from tui.cli.options import json_option
from tui.cli.output import progress_bar, say, say_json


@click.group()
def neural() -> None:
    """Get a small neural model for better suggestions and spelling, and switch it."""


@neural.command()
@click.argument("name", metavar="[NAME | FOLDER]", required=False, type=click.Path(readable=False))
def get(name: str | None) -> None:
    """Fetch a model, convert it and switch it on. After this, it needs no network.

    The default is HuggingFaceTB/SmolLM2-135M: 271 MB to fetch, and 168 MB to keep. Another
    Llama-family or GPT-2 model takes its place, by its name on the Hugging Face Hub or from a
    folder with config.json, tokenizer.json and model.safetensors.
    """
    with progress_bar() as progress:
        name = library.get(name, progress)
    say(f"{name} is installed and on.")


@neural.command()
def on() -> None:
    """Use the installed model from now on."""
    library.switch(True)
    say("The neural model is on.")


@neural.command()
def off() -> None:
    """Use the n-grams alone from now on, and keep the model."""
    library.switch(False)
    say("The neural model is off.")


@neural.command()
@json_option
def status(as_json: bool) -> None:
    """Show which model is installed, whether it is on, and whether its files are sound."""
    facts: dict[str, object] = {"installed": library.installed(), "on": library.is_on()}
    try:
        manifest = library.manifest()
    except ForetypeError as error:
        facts["problem"] = str(error)
        lines = [f"Not in use: {error}."]
    else:
        folder = library.folder()
        size = sum(file.stat().st_size for file in folder.iterdir())
        facts |= {"name": manifest.name, "revision": manifest.revision, "size": size}
        facts |= {"parameters": manifest.parameters, "folder": str(folder)}
        lines = [
            f"{manifest.name} is {'on' if library.is_on() else 'off'}.",
            f"{manifest.parameters:,} parameters, in {size / 1e6:.0f} MB at {folder}",
            *([f"Revision {manifest.revision}"] if manifest.revision else []),
        ]
    if as_json:
        say_json(facts)
    else:
        for line in lines:
            say(line)


@neural.command()
def remove() -> None:
    """Delete the model."""
    say("Removed the neural model." if library.remove() else "No neural model is installed.")
