"""Which speaker a mention must stand for, whatever the network thinks."""

import numpy as np

from aforesaid.document import ENTITY_TYPES
from aforesaid.document.pronouns import person_of
from aforesaid.resolver.names import GENDER_OF
from aforesaid.resolver.referents import Node, Referent
from aforesaid.text.cast import NOBODY
from aforesaid.text.forms import plain
from aforesaid.text.words import Words

_CALLING_DISTANCE = 30  # words
_ANSWERING_DISTANCE = 100  # words
# In GUM's train split, where the two differ, "you" is whoever answers twice as often as whoever spoke last.
_LAST_SPEAKER_WEIGHT, _ANSWERER_WEIGHT = 3.0, 6.0
_LEAST_SHARE_OF_A_LISTENER = 0.2
_NOT_NAMES = frozenset({"dr", "prof", "professor", "doctor", "", "'s", "'", "@"})


def pronoun_of(words: Words, mention: Node) -> str | None:
    """The subject form of the mention, if it is a personal pronoun."""
    return person_of(words.forms[mention.first_word]) if mention.first_word == mention.last_word else None


def voice_of(words: Words, mention: Node) -> int:
    """The speaker whose own words hold the mention: nobody in prose or in a quotation."""
    return NOBODY if words.quotation[mention.first_word] else int(words.speaker[mention.first_word])


def addressee_of(words: Words, mention: Node) -> int:
    """The speaker whom the mention's sentence calls by name: "Tom, did you…" or "…, Tom?"."""
    at = mention.first_word
    voice = voice_of(words, mention)
    if voice == NOBODY:
        return NOBODY
    start, end = np.searchsorted(words.sentence, [words.sentence[at], words.sentence[at] + 1]).tolist()
    start, end = max(start, at - _CALLING_DISTANCE), min(end, at + _CALLING_DISTANCE)
    forms = [",", *words.forms[start:end], "."]
    called = {
        int(words.named[start + index])
        for index in np.flatnonzero(words.named[start:end] != NOBODY).tolist()
        if forms[index] == "," and forms[index + 1].istitle() and forms[index + 2] in (",", ".", "?", "!")
    } - {voice}
    return called.pop() if len(called) == 1 else NOBODY


def speaker_meant(words: Words, mention: Node) -> int:
    """Who says "I", who is called "you", or whom "Tom" or "Mr Ekberg" names; otherwise nobody."""
    if (pronoun := pronoun_of(words, mention)) == "i":
        return voice_of(words, mention)
    if pronoun == "you":
        return addressee_of(words, mention)
    if not words.speakers or ENTITY_TYPES[mention.types.argmax()] != "person":
        return NOBODY
    indices = range(mention.first_word, mention.last_word + 1)
    named = {int(words.named[index]) for index in indices} - {NOBODY}
    if len(named) != 1:
        return NOBODY
    speaker = named.pop()
    # Roles such as "user" and "guard" are common nouns too, so only a capitalised label counts as a name.
    name = {
        plain(part).strip(".,()").lower() for part in words.speakers[speaker].split() if not part.islower()
    }
    forms = {words.forms[index].lower().rstrip(".") for index in indices} - _NOT_NAMES
    titles = forms & GENDER_OF.keys()
    # "Mrs Bell" may be Tom Bell's wife, unless he is being called that.
    if not titles <= name and (name & GENDER_OF.keys() or not _is_called_out(words, mention)):
        return NOBODY
    return speaker if forms - titles and forms - titles <= name else NOBODY


def _is_called_out(words: Words, mention: Node) -> bool:
    first, end = mention.first_word, mention.last_word + 1
    opens = not first or words.forms[first - 1] == "," or words.sentence[first - 1] != words.sentence[first]
    return bool(opens) and words.forms[end : end + 1] in ([], [","], ["."], ["?"], ["!"])


def speakers_not_meant(words: Words, mention: Node) -> tuple[int, ...]:
    """People don't call themselves "you", nor themselves or whom they address "he", "she" or "they"."""
    pronoun = pronoun_of(words, mention)
    if pronoun in ("he", "she", "they"):
        return voice_of(words, mention), addressee_of(words, mention)
    return (voice_of(words, mention),) if pronoun == "you" else ()


def listeners(words: Words, you: Node, chances: dict[Referent, float]) -> dict[int, float]:
    """The chance that the network gives the other speakers, shared out again: it cannot see who answers."""
    at, voice = you.first_word, voice_of(words, you)
    if voice == NOBODY or len(words.speakers) < 3 or pronoun_of(words, you) != "you":
        return {}
    shares = {one.speaker: chance for one, chance in chances.items() if one.speaker not in (NOBODY, voice)}
    if not (total := sum(shares.values())):
        return {}
    ahead = words.speaker[at : at + _ANSWERING_DISTANCE].tolist()
    answerer = next((speaker for speaker in ahead if speaker not in (NOBODY, voice)), NOBODY)
    for speaker, weight in ((int(words.listener[at]), _LAST_SPEAKER_WEIGHT), (answerer, _ANSWERER_WEIGHT)):
        if speaker != NOBODY:
            shares[speaker] = weight * max(shares.get(speaker, 0), _LEAST_SHARE_OF_A_LISTENER * total)
    scale = total / sum(shares.values())
    return {speaker: scale * share for speaker, share in shares.items()}


def sole_listener(words: Words, mention: Node) -> int:
    """The other of only two speakers, who is seldom "he" or "she"."""
    is_between_two = len(words.speakers) == 2 and voice_of(words, mention) != NOBODY
    return int(words.listener[mention.first_word]) if is_between_two else NOBODY


def addressees(words: Words, referents: list[Referent]) -> dict[int, Referent]:
    """Between two people, the one who never says "I" is still whom the other most often calls "you"."""
    found: dict[int, Referent] = {}
    if len(words.speakers) == 2:
        for referent in sorted(referents, key=lambda referent: len(referent.mentions)):
            if referent.speaker == NOBODY and referent.persons.keys() == {"you"}:
                voices = {voice_of(words, m) for m in referent.mentions if pronoun_of(words, m)}
                if voices in ({0}, {1}):
                    found[1 - voices.pop()] = referent
    return found
