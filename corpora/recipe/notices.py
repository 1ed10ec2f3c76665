"""The notices that the sources' licences ask to travel with the models."""

from corpora.recipe.packages import Packages

_PREAMBLE = """\
Foretype's bundled models are statistics derived from the sources that docs/corpora.md credits.
They are shared under CC BY-SA 4.0 (https://creativecommons.org/licenses/by-sa/4.0/), as some of
those sources require:

- wordfreq, by Robyn Speer (CC BY-SA 4.0), which draws on Google Books Ngrams, Wikipedia, the Leeds
  Internet Corpus, ParaCrawl, OpenSubtitles and SUBTLEX, by Marc Brysbaert et al., freely available
- codespell's list of misspellings, derived from English Wikipedia (CC BY-SA 3.0)
- FrameNet 1.7, by the International Computer Science Institute (CC BY 3.0)
- MASC, by the American National Corpus project (free for any use)
- product reviews collected by Bing Liu, and film reviews by Bo Pang and Lillian Lee (CC BY 4.0)
- the manuals and commit logs of free software, by their projects' contributors

The notices of three more follow.
"""


def notices(packages: Packages) -> str:
    sphinx = next(packages.sphinx().glob("*.dist-info/licenses/LICENSE"))
    scowl = (packages.debian("scowl") / "usr/share/doc/scowl/copyright").read_text("utf-8")
    parts = {
        "CMU Sphinx": sphinx.read_text("utf-8"),
        "WordNet": (packages.nltk() / "wordnet31/LICENSE").read_text("utf-8"),
        "SCOWL": scowl[scowl.index("The collective work") :],
    }
    return _PREAMBLE + "".join(f"\n\n==== {name} ====\n\n{text}" for name, text in parts.items())
