"""Suggestions, phrases and generation. Each measure gives a row of a table."""

from statistics import median

from tests.accuracy.words import WORD, plain, plain_words, share, spread, straight

SLOTS = 5
PROMPTS, PROMPT_WORDS = 200, 4
LONG_ENDING = 20  # words


def _taken(assistant, document, word):
    """The letters typed before a word is on offer, its place there, and how it is shown."""
    for letters in range(len(word[0])):
        offer = assistant.suggest(document[: word.start() + letters], k=SLOTS)
        for place, suggestion in enumerate(offer):
            if plain(suggestion.word) == plain(word[0]):
                return letters, place, suggestion.word
    return None


def prediction(assistant, documents, learning=False):
    """A typist takes each word as soon as it is on offer, at one key for it and its space."""
    words = saved = taken = in_case = 0
    foreseen = []  # the places of the words that were offered before any letter
    for document in documents:
        for word in WORD.finditer(document):
            words += 1
            if found := _taken(assistant, document, word):
                letters, place, shown = found
                saved += len(word[0]) - letters + document.startswith(" ", word.end()) - 1
                taken += 1
                in_case += straight(shown) == straight(word[0])
                foreseen += [] if letters else [place]
        if learning:
            assistant.learn(f"{document} ")
    return {
        "Savings": share(saved, sum(map(len, documents))),
        "Top 1": share(foreseen.count(0), words),
        "Top 3": share(sum(place < 3 for place in foreseen), words),
        "Right case": share(in_case, taken),
        "Words": f"{words:,}",
    }


def phrases(assistant, documents):
    """A phrase is asked for before each word. It is right if the text goes on with all of it."""
    places, lengths, right = 0, [], 0
    for document in documents:
        words = list(WORD.finditer(document))
        places += len(words)
        for at, word in enumerate(words):
            if phrase := assistant.phrase(document[: word.start()]):
                offered = plain_words(phrase.word)
                lengths.append(len(offered))
                right += offered == [plain(each[0]) for each in words[at : at + len(offered)]]
    return {
        "Offered": share(len(lengths), places),
        "Right": share(right, len(lengths)),
        "Median words": f"{median(lengths):g}" if lengths else "–",
    }


def generation(assistant, documents):
    """Each sentence of some length is cut after its first few words, and finished."""
    cuts = [
        (document[: words[PROMPT_WORDS].start()], plain(words[PROMPT_WORDS][0]))
        for document in documents
        for words in _sentences(document)
        if len(words) >= 2 * PROMPT_WORDS
    ]
    lengths, stopped, as_written = [], 0, 0
    for seed, (prompt, next_word) in enumerate(spread(cuts, lambda _: 1, PROMPTS)):
        ending = assistant.generate(prompt, seed)
        lengths.append(len(plain_words(ending)))
        stopped += not ending.rstrip().endswith("...")
        as_written += plain_words(ending)[:1] == [next_word]
    return {
        "Median words": f"{median(lengths):g}" if lengths else "–",
        f"Over {LONG_ENDING} words": share(sum(n > LONG_ENDING for n in lengths), len(lengths)),
        "Finished": share(stopped, len(lengths)),
        "Begins as the writer did": share(as_written, len(lengths)),
        "Prompts": f"{len(lengths):,}",
    }


def _sentences(document):
    sentence = []
    for word in WORD.finditer(document):
        sentence.append(word)
        if document.startswith((". ", "? ", "! "), word.end()):
            yield sentence
            sentence = []
    yield sentence
