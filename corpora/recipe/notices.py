"""NOTICES.txt: who made each source, and its own terms. It must stand without the manual."""

import re
from email import message_from_string
from email.message import Message
from pathlib import Path
from textwrap import dedent

from corpora.recipe.packages import Packages
from corpora.recipe.software import LOGS, MANUALS, Publisher

_APACHE = Path("/usr/share/common-licenses/Apache-2.0")
_NOT_TAKEN = ("GPL", "Apache-2.0")  # where there is a choice of terms, we take the other
# These ask for a link to their text, and not for the text.
_CREATIVE_COMMONS = {
    "CC-BY-SA-3.0": "https://creativecommons.org/licenses/by-sa/3.0/",
    "CC-BY-SA-4": "https://creativecommons.org/licenses/by-sa/4.0/",
}


def notices(packages: Packages) -> str:
    preamble = Path(__file__).with_suffix(".txt").read_text("utf-8")
    scowl = _copyright_file(packages, "scowl")
    with (packages.nltk() / "wordnet31/data.noun").open(encoding="utf-8") as database:
        wordnet = "".join(re.sub(r"^ +\d+ ", "", line) for line in database if line[0] == " ")
    parts = {
        "CMU Sphinx": _licence_file(packages.sphinx()),
        "The Chit-Chat data set": _licence_file(packages.chat()),
        "WordNet 3.1": wordnet,
        "SCOWL": scowl[scowl.index("The collective work") :],
        **{f"cspell's {each.name}": _licence_file(each) for each in packages.term_lists()},
        **{f"{each.project}: manual": _terms(packages, each) for each in MANUALS},
        **{f"{each.project}: commit log": _terms(packages, each) for each in LOGS},
        "The Apache License 2.0, which several of those name": _APACHE.read_text("utf-8"),
    }
    sections = (f"==== {name} ====\n\n{text.strip(chr(10))}" for name, text in parts.items())
    return re.sub(r"[ \t]+\n", "\n", "\n\n\n".join([preamble.strip(), *sections]) + "\n")


def _licence_file(package: Path) -> str:
    return min(package.rglob("LICENSE"), key=lambda path: len(path.parts)).read_text("utf-8")


def _copyright_file(packages: Packages, name: str) -> str:
    return (packages.debian(name) / "usr/share/doc" / name / "copyright").read_text("utf-8")


def _terms(packages: Packages, origin: Publisher) -> str:
    return terms_of(_copyright_file(packages, origin.terms_in or origin.package), origin.terms)


def terms_of(copyright_file: str, files: str) -> str:
    """The holders and licence of some files, if Debian's file says which are which; else all."""
    if not copyright_file.startswith("Format:"):
        return copyright_file
    uncommented = re.sub(r"^#.*\n", "", copyright_file, flags=re.MULTILINE)
    stanzas = [message_from_string(each) for each in re.split(r"\n\s*\n", uncommented)]
    covering = next(each for each in stanzas if each.get("Files", "").split()[:1] == [files])
    choices = _licence(covering)[0].split(" or ")
    name = next((each for each in choices if not each.startswith(_NOT_TAKEN)), choices[0])
    licences = map(_licence, [covering, *stanzas])
    texts = (text for each, text in licences if each.lower() == name.lower() and text)
    text = _CREATIVE_COMMONS.get(name) or next(texts)
    holders = "\n".join(f"  {line.strip()}" for line in covering["Copyright"].strip().splitlines())
    return f"Copyright:\n{holders}\nLicence: {name}\n\n{text}"


def _licence(stanza: Message) -> tuple[str, str]:
    name, _, text = stanza.get("License", "").partition("\n")
    return name.strip(), re.sub(r"^\.$", "", dedent(text), flags=re.MULTILINE)
