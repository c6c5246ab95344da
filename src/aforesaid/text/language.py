"""Noticing text that is plainly not English."""

import warnings
from collections.abc import Sequence

from aforesaid.errors import AforesaidWarning

_SAMPLE = 2000  # words
_ENGLISH = """
    the and of to that it is was for with you he she they we his her this have has had not are be at by
    from but what or were which their there would can about my your our them him its i
"""
# The commonest words of widely used languages in Latin script, less those that are common in English.
_FOREIGN = """
    le la les des du un une et est que qui dans pour pas elle il je nous vous sur avec ce ses au aux
    el los las una y en por con para del se su sus es lo pero está muy como ella
    der das und ist nicht ein eine einen sie ich zu mit dem auf für sich von ihr ihre ihm wir auch
    di che è della gli sono una per nel alla ha lei suo sua não uma os com em ele ela foi seu mais
    de het een niet zijn zij hij dat voor ik naar heeft och att är det som på inte jag og ikke til jeg hun
    się nie jest że na w z jak je ve bir bu için çok ja ei että oli yang dan ini itu dengan tidak
    și este în cu az és hogy nem của và là không
"""


def warn_if_foreign(words: Sequence[str]) -> bool:
    if is_foreign := looks_foreign(words):
        warnings.warn("the text does not look like English, so expect poor results", AforesaidWarning, 3)
    return is_foreign


def looks_foreign(words: Sequence[str]) -> bool:
    """Whether most words are in another script, or the function words are mostly another language's.

    Names, lists, code and very short texts give no such sign, so they pass.
    """
    sample = [word for word in words[:: len(words) // _SAMPLE + 1] if word[:1].isalpha()]
    letters = "".join(word[:30] for word in sample)
    other_script = sum("\u0370" <= letter < "\u1e00" or letter >= "\u3040" for letter in letters)
    if other_script > max(len(letters) / 2, 4):
        return True
    ours, theirs = set(_ENGLISH.split()), set(_FOREIGN.split())
    english = sum(word.lower() in ours for word in sample)
    foreign = [word for word in sample if word in theirs]  # not "La" or "Los", which begin names
    return len(set(foreign)) >= 3 and len(foreign) > max(3 * english, len(sample) / 10)
