"""Typed conversations, from the Chit-Chat data set, less what would teach mistakes or names."""

import json
import re
from collections import Counter
from pathlib import Path

from corpora.recipe.lexicon import Scowl
from corpora.recipe.texts import distinct

_WORD = re.compile(r"[A-Za-z]+(?:'[a-z]+)?")
_COMMON_ON_THE_WEB = 1e-6  # lets in "haha" and "lol"
# Whoever writes "dont" writes "its" for "it's" too, and no word list can see that.
_MOST_MISTAKES = 0.004  # of a writer's words
_MOST_WORDS = 80_000  # from one writer: two of the 1,315 wrote a fifth of it all


def conversations(
    package: Path, scowl: Scowl, on_the_web: dict[str, float], misspelt: set[str]
) -> list[str]:
    def is_mistake(word: str) -> bool:
        return word.lower() in misspelt and word.lower() not in scowl.spellings

    def is_plain(word: str) -> bool:
        form = word.lower()
        return form in scowl.everyday or (
            on_the_web.get(form, 0) > _COMMON_ON_THE_WEB and not is_mistake(word)
        )

    dataset = json.loads((package / "chitchat_dataset/dataset.json").read_bytes())
    talks = [
        [(said["sender"], said["text"].replace("’", "'")) for turn in turns for said in turn]
        for turns in (talk["messages"] for talk in dataset.values())
    ]
    written, mistaken, taken = Counter[str](), Counter[str](), Counter[str]()
    for writer, text in (message for talk in talks for message in talk):
        words = _WORD.findall(text)
        written[writer] += len(words)
        mistaken[writer] += sum(map(is_mistake, words))

    def keep(writer: str, sentence: str) -> bool:
        words = _WORD.findall(sentence)
        careful = mistaken[writer] <= _MOST_MISTAKES * written[writer]
        wanted = careful and taken[writer] < _MOST_WORDS and all(map(is_plain, words))
        taken[writer] += wanted * len(words)
        return wanted

    def message(writer: str, text: str) -> str:
        return " ".join(each for each in re.split(r"(?<=[.?!])\s+", text) if keep(writer, each))

    return distinct([message(*each) for each in talk] for talk in talks)
