"""English personal pronouns, grouped by who or what they can stand for."""

_FORMS = {
    "i": "i me my mine myself",
    "we": "we us our ours ourselves ourself 's",
    "you": "you your yours yourself yourselves u ur ya y'all thou thee thy thine thyself ye",
    "he": "he him his himself",
    "she": "she her hers herself",
    "it": "it its itself",
    "they": "they them their theirs themselves themself 'em em",
}
PERSONS = tuple(_FORMS)
PERSON_OF = {form: person for person, forms in _FORMS.items() for form in forms.split()}
DEMONSTRATIVES = frozenset({"this", "that", "these", "those", "here", "there"})


def person_of(text: str) -> str | None:
    """The subject form of a personal pronoun ("she" for "Her"), or None for any other text."""
    if text in ("US", "IT"):
        return None
    return PERSON_OF.get(text.lower().replace("’", "'"))


def is_pronoun(text: str) -> bool:
    """Whether the text is a personal or a demonstrative pronoun."""
    return person_of(text) is not None or text.lower() in DEMONSTRATIVES
