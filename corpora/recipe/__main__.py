"""Usage: python -m corpora.recipe WORK OUTPUT

WORK keeps the packages, and in networks.ftl the vocabulary and the trained networks. They are used
again if they are there, so delete that file after changing the sources.
"""

import sys
from pathlib import Path

from corpora.bundle import DEFAULT_MIX, ENGLISH
from corpora.recipe import english, models
from corpora.recipe.notices import notices
from corpora.recipe.packages import Packages
from corpora.recipe.sources import PROSE, TECHNICAL, Sources
from lm.english.language import Language
from lm.models.mixture import Mixture
from lm.models.model import Model
from lm.ngrams.formats import MODEL_SUFFIX, load

VOICE_ORDERS = {"shakespeare": 4, "austen": 3, "speeches": 3}


def build(work: Path, output: Path) -> None:
    packages = Packages(work)
    sources = Sources(packages)
    networks = work / "networks.ftl"
    if networks.exists():
        sources.vocabulary = Language(networks).vocabulary
    vocabulary = sources.vocabulary
    casing = models.shared_casing(sources)
    everyday = models.everyday(sources, casing)

    def general(held_out: bool | None) -> dict[str, Model]:
        return {"everyday": everyday} | {
            name: models.written(
                name, sources.documents(*texts, held_out=held_out), vocabulary, casing
            )
            for name, texts in (("prose", PROSE), ("technical", TECHNICAL))
        }

    def save(name: str, model: Model) -> Path:
        model.save(output / f"{name}{MODEL_SUFFIX}")
        return output / f"{name}{MODEL_SUFFIX}"

    output.mkdir(parents=True, exist_ok=True)
    (output / "NOTICES.txt").write_text(notices(packages), "utf-8")
    if not networks.exists():
        english.write_networks(sources, casing, networks)
    # Models that are loaded share one vocabulary with the language, as they will in use.
    drafts = [load(save(name, model)) for name, model in general(held_out=False).items()]
    draft = Mixture(drafts, list(DEFAULT_MIX.values()))
    english.write_english(sources, Language(networks), draft, output / ENGLISH)
    for name, model in general(held_out=None).items():
        save(name, model)
    for name, order in VOICE_ORDERS.items():
        save(name, models.voice(sources.documents(name), order))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    build(*map(Path, sys.argv[1:]))
