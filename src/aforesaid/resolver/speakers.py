"""Which speaker a mention must stand for, whatever the network thinks."""

from aforesaid.document import ENTITY_TYPES
from aforesaid.document.pronouns import person_of
from aforesaid.resolver.referents import Node
from aforesaid.text.words import NOBODY, Words

_TITLES = frozenset({"mr", "mrs", "ms", "miss", "dr", "prof", "professor", "doctor", ".", "'s", "'", "@"})


def pronoun_of(words: Words, mention: Node) -> str | None:
    """The subject form of the mention, if it is a personal pronoun."""
    return person_of(words.forms[mention.first_word]) if mention.first_word == mention.last_word else None


def voice_of(words: Words, mention: Node) -> int:
    """The speaker whose own words hold the mention: nobody in prose or in a quotation."""
    return NOBODY if words.quotation[mention.first_word] else int(words.speaker[mention.first_word])


def speaker_meant(words: Words, mention: Node) -> int:
    """Who says "I", or the speaker that "Tom", "Mr Ekberg" or "Tom Ekberg" names; otherwise nobody."""
    if pronoun_of(words, mention) == "i":
        return voice_of(words, mention)
    if not words.speakers or ENTITY_TYPES[mention.types.argmax()] != "person":
        return NOBODY
    indices = range(mention.first_word, mention.last_word + 1)
    named = {int(words.named[index]) for index in indices} - {NOBODY}
    if len(named) != 1:
        return NOBODY
    speaker = named.pop()
    # Roles such as "user" and "guard" are common nouns too, so only a capitalised label counts as a name.
    name = {part.strip(".,()").lower() for part in words.speakers[speaker].split() if not part.islower()}
    forms = {words.forms[index].lower().rstrip(".") or "." for index in indices} - _TITLES
    return speaker if forms and forms <= name else NOBODY
