"""GAP: whether a pronoun refers to each of two names."""

from collections.abc import Mapping

from aforesaid.document import Document, Mention
from aforesaid.document.pronouns import person_of
from aforesaid.errors import InputError
from aforesaid.scoring.counts import Counts
from aforesaid.scoring.pairing import Pair, pair, where


def is_gap(document: Document) -> bool:
    return bool(_roles(document))


def counts(key: Document, response: Document) -> dict[str, Counts]:
    roles = _roles(key)
    answers = response.meta.get("gap")
    if response.text or not isinstance(answers, Mapping):
        answers = _answers(pair(key, response), roles)
    elif response.id != key.id:  # bare answers have no words to check
        raise InputError(f"{where(key)}: the response has no answer for {key.id!r}")
    truth = {name: roles[name].entity == roles["Pronoun"].entity for name in "AB"}
    right = sum(truth[name] and bool(answers.get(name)) for name in "AB")
    result = Counts(right, sum(truth.values()), right, sum(bool(answers.get(name)) for name in "AB"))
    feminine = person_of(roles["Pronoun"].text) == "she"
    return {"gap": result, "gap_feminine" if feminine else "gap_masculine": result}


def _roles(document: Document) -> dict[str, Mention]:
    if len(document.mentions) != 3:
        return {}
    roles = {dict(mention.attributes).get("gap", ""): mention for mention in document.mentions}
    return roles if set(roles) == {"Pronoun", "A", "B"} else {}


def _answers(both: Pair, roles: Mapping[str, Mention]) -> dict[str, bool]:
    """A name stands for the overlapping mention whose boundaries are nearest to it."""
    found = [
        (*both.translate(mention.start, mention.end), mention.entity) for mention in both.response.mentions
    ]

    def entity_of(name: Mention) -> int | None:
        overlapping = [
            (abs(start - name.start) + abs(end - name.end), entity)
            for start, end, entity in found
            if start < name.end and name.start < end
        ]
        return min(overlapping)[1] if overlapping else None

    pronoun = roles["Pronoun"]
    entities = {entity for start, end, entity in found if (start, end) == (pronoun.start, pronoun.end)}
    return {name: entity_of(roles[name]) in entities for name in "AB"}
