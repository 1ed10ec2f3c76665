"""`Assistant.correct` on people's mistakes, and on confusable words swapped into clean text."""

from collections import Counter
from pathlib import Path

from tests.accuracy.words import WORD, Change, changes, plain, plain_words, rate, share

SETS = [line.split() for line in Path(__file__).with_name("sets.txt").read_text().splitlines()]
RIVALS = {word: sorted(set(each) - {word}) for each in SETS for word in each}
THERE = {"there", "their", "they're"}


def mistakes(assistant, pairs):
    """`pairs` are texts as they were typed and as they should be."""
    words = marked = made = right = broken = 0
    for typed, meant in pairs:
        wanted, ours = changes(typed, meant), changes(typed, assistant.correct(typed))
        words += len(plain_words(typed))
        marked += len(wanted)
        made += len(ours)
        right += len(ours & wanted)
        broken += sum(not any(map(change.touches, wanted)) for change in ours)
    return {
        "Fixed": share(right, marked),
        "Precision": share(right, made),
        "F1": share(2 * right, marked + made),
        "Broken, per 1,000 words": rate(broken, words, 1000),
        "Mistakes": f"{marked:,}",
    }


def _uses(lines, most):
    """The first few uses of each confusable word, with their lines and their places in words."""
    seen = Counter()
    for line in lines:
        for at, word in enumerate(WORD.finditer(line)):
            if plain(word[0]) in RIVALS and not word[0].isupper():
                seen[plain(word[0])] += 1
                if seen[plain(word[0])] <= most:
                    yield line, at, word


def confusions(assistant, lines, most_uses=40):
    """Each use is tried as it stands, and with each of its rivals in its place."""
    alarms, swaps, swaps_of_there = [], [], []
    for line, at, word in _uses(lines, most_uses):
        meant = plain(word[0])
        back = Change(at, at + 1, (meant,))
        alarms.append(any(map(back.touches, changes(line, assistant.correct(line)))))
        for rival in RIVALS[meant]:
            cased = rival if word[0].islower() else rival.capitalize()
            spoilt = line[: word.start()] + cased + line[word.end() :]
            swaps.append(back in changes(spoilt, assistant.correct(spoilt)))
            swaps_of_there += swaps[-1:] if meant in THERE else []
    return {
        "Fixed": share(sum(swaps), len(swaps)),
        "there, their and they're": share(sum(swaps_of_there), len(swaps_of_there)),
        "False alarms": share(sum(alarms), len(alarms)),
        "Swaps": f"{len(swaps):,}",
    }
