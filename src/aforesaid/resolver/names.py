"""Which names one entity can bear. The network confuses like names, and over a book the slips add up."""

from aforesaid.document import ENTITY_TYPES
from aforesaid.document.pronouns import is_pronoun
from aforesaid.resolver.referents import Name, Node, Referent
from aforesaid.text.features import DETERMINERS
from aforesaid.text.words import Words

GENDER_OF: dict[str | None, str] = {
    **dict.fromkeys(("mr", "sir", "lord", "master"), "he"),
    **dict.fromkeys(("mrs", "ms", "miss", "lady", "madam", "madame", "dame"), "she"),
}
_ENDEARMENTS = frozenset({"my", "our", "dear", "dearest", "poor"})
_PARTICLES = frozenset({"de", "van", "von", "der", "da", "di", "du", "la", "le", "bin", "al"})
SURE = 0.9
"""The probability past which the network may overrule what names and genders suggest."""
_FEW_MENTIONS = 12


def name_in(words: Words, mention: Node) -> Name | None:
    """The name that a mention consists of: a person's, or any other of several capitalised words."""
    forms = [f for f in words.forms[mention.first_word : mention.last_word + 1] if f not in (".", "'s", "'")]
    personal = ENTITY_TYPES[mention.types.argmax()] == "person"
    while personal and forms and forms[0].lower() in _ENDEARMENTS:
        del forms[0]
    if not forms or forms[0].lower() in DETERMINERS or is_pronoun(forms[0]):
        return None
    if not all(form[:1].isupper() or form in _PARTICLES for form in forms):
        return None
    first, *rest = (form.lower().rstrip(".") for form in forms)
    if rest and first in GENDER_OF:
        return Name(tuple(rest), first, personal=True)
    return Name((first, *rest), None, personal) if rest or (personal and first not in GENDER_OF) else None


def is_sure(words: Words, mention: Node) -> bool:
    """Whether a name's capital cannot be owed to the start of a sentence or of a quotation."""
    at = mention.first_word
    follows_word = at > 0 and words.sentence[at - 1] == words.sentence[at] and words.forms[at - 1] != '"'
    return bool(follows_word or mention.last_word > at)


def may_bear(referent: Referent, name: Name, chance: float) -> bool:
    """A person takes a quite new name only early on, as in "Robert, known as Bob", and if it is likely."""
    if name in referent.names:
        return True
    if any(_contrast(name, known) for known in referent.names):
        return False
    personal = [known for known in referent.names if known.personal]
    if not name.personal or not personal:
        return True
    if len(referent.mentions) <= _FEW_MENTIONS:
        return chance > SURE or any(set(known.words) & set(name.words) for known in personal)
    # By now, a shared family name more likely brings in a relative.
    titles = {known.title for known in personal} - {None}
    if name.title and titles and name.title not in titles:
        return False
    return any(set(name.words) <= set(known.words) or name.words[0] == known.words[0] for known in personal)


def _contrast(name: Name, other: Name) -> bool:
    """Whether names differ in just one place, as "Mr Bell" does from "Mrs Bell" and from "Mr Hall"."""
    one, another = ((known.title, *known.words) if known.title else known.words for known in (name, other))
    if len(one) != len(another) or len(one) == 1 or (name.title is None) != (other.title is None):
        return False  # "Mr Bell" may well be "Tom Bell"
    return sum(map(str.__ne__, one, another)) == 1
