"""How likely it is that a mention and the one that names its entity stand for the same thing."""

from aforesaid.document import Entity, Mention

DEFAULT_MIN_SCORE = 0.5
"""The least score of an edit, unless the caller asks for another."""


class Confidence:
    """The model scores each mention against the earlier ones of its entity, so a doubt is handed down."""

    def __init__(self, entity: Entity) -> None:
        self._scores: dict[int, float] = {}
        if all(mention.link_score is None for mention in entity.mentions):
            return
        for mention in entity.mentions:
            self._scores[mention.id] = 1.0 if mention.link_score is None else mention.link_score

    def of(self, mention: Mention, antecedent: Mention | None) -> float | None:
        if not self._scores:
            return None
        later = antecedent if antecedent and antecedent.id > mention.id else mention
        return min(self._scores[mention.id], self._scores[later.id])
