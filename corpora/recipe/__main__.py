"""Usage: python -m corpora.recipe WORK OUTPUT [models] [english] [notices]

Builds the parts that are named, or all three. WORK keeps the packages, and WORK/stages what is slow
to make: the texts, the vocabulary, the networks and a draft of the models. A stage is used again if
it is there, so delete those that a change touches.
"""

import sys
from functools import cache
from pathlib import Path

from corpora.bundle import DEFAULT_MIX, ENGLISH
from corpora.recipe import english, models
from corpora.recipe.notices import notices
from corpora.recipe.sources import PROSE, TECHNICAL, Sources
from lm.english.language_file import English
from lm.models.loading import load
from lm.models.mixture import Mixture
from lm.models.model import Model
from lm.ngrams.formats import MODEL_SUFFIX
from lm.text.casing import Casing

VOICE_ORDERS = {"shakespeare": 4, "austen": 3, "speeches": 3}


@cache
def _casing(sources: Sources) -> Casing:
    return sources.kept("casing", lambda: models.shared_casing(sources))


def _general(sources: Sources, name: str, held_out: bool | None) -> Model:
    if name == "everyday":
        return models.everyday(sources, _casing(sources))
    documents = sources.documents(*(PROSE if name == "prose" else TECHNICAL), held_out=held_out)
    return models.written(name, documents, sources.vocabulary, _casing(sources))


def build_models(sources: Sources, output: Path) -> None:
    for name in DEFAULT_MIX:
        _general(sources, name, held_out=None).save(output / f"{name}{MODEL_SUFFIX}")
    for name, order in VOICE_ORDERS.items():
        models.voice(sources.documents(name), order).save(output / f"{name}{MODEL_SUFFIX}")


def build_english(sources: Sources, output: Path) -> None:
    networks = sources.stages / "networks.ftl"
    if not networks.exists():
        english.write_networks(sources, _casing(sources), networks)
    # Models that are loaded share one vocabulary with the language, as they will in use.
    drafts = {name: sources.stages / f"{name}{MODEL_SUFFIX}" for name in DEFAULT_MIX}
    for name, path in drafts.items():
        if not path.exists():
            _general(sources, name, held_out=False).save(path)
    draft = Mixture([load(path) for path in drafts.values()], list(DEFAULT_MIX.values()))
    english.write_english(sources, English(networks), draft, output / ENGLISH)


def build_notices(sources: Sources, output: Path) -> None:
    (output / "NOTICES.txt").write_text(notices(sources.packages), "utf-8")


PARTS = {"models": build_models, "english": build_english, "notices": build_notices}

if __name__ == "__main__":
    if len(sys.argv) < 3 or not PARTS.keys() >= set(sys.argv[3:]):
        sys.exit(__doc__)
    work, output = map(Path, sys.argv[1:3])
    output.mkdir(parents=True, exist_ok=True)
    all_sources = Sources(work)
    for part in sys.argv[3:] or PARTS:
        PARTS[part](all_sources, output)
