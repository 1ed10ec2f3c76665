"""Slurs and obscenities, which are never offered or generated until the user has typed them."""

import numpy as np

from lm.base.arrays import Ints
from lm.text.vocabulary import Vocabulary

# Any word that begins with one of these.
_STEMS = """
    arsehole asshole asswipe bitch blowjob bollock bullshit clusterfuck cocksuck cumshot cunt
    dickhead dildo dipshit douchebag dumbass faggot fuck gangbang goddam handjob horseshit jackass
    jigaboo jizz motherfuck nigga nigger pickaninn raghead shit slut towelhead twat wank wetback
    whore
"""
_WORDS = """
    arse arses ass asses badass bastard bastards beaner beaners boner boob boobs chink chinks cock
    cocks coolie coolies coon coons crap crappy cum cumming cums dago dagoes darkie darkies darky
    dick dicks dyke dykes fag fags gook gooks honky injun injuns jap japs kike kikes
    negress negro negroes paki pakis piss pissed pisses pissing porn porno pussies pussy redskin
    redskins retard retarded retards sambo shemale spastic spaz spic spics squaw squaws tit tits
    titties trannies tranny wog wogs wop wops yid
"""
_INNOCENT = ("niggard", "shitake", "wankel")
_STEM_LIST, _WORD_SET = tuple(_STEMS.split()), frozenset(_WORDS.split())


def is_offensive(form: str) -> bool:
    by_stem = form.startswith(_STEM_LIST) and not form.startswith(_INNOCENT)
    return by_stem or form.removesuffix("'s") in _WORD_SET


def offensive_ids(vocabulary: Vocabulary) -> Ints:
    """The ids of the offensive words in a vocabulary, in any of the three usual cases."""
    beginnings = [*_STEM_LIST, *_WORD_SET]
    cased = [case(each) for each in beginnings for case in (str.lower, str.capitalize, str.upper)]
    found = [i for i in vocabulary.starting_any(cased) if is_offensive(vocabulary[i].lower())]
    return np.array(sorted(found), dtype=np.int64)
