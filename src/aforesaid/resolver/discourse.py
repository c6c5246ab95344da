"""Turning link probabilities into entities and relations, a mention at a time."""

import math
from collections import defaultdict

from aforesaid.document import Span
from aforesaid.resolver.config import Thresholds
from aforesaid.resolver.referents import Candidates, Node, Referent
from aforesaid.resolver.speakers import pronoun_of, speaker_meant, speakers_not_meant
from aforesaid.text.features import DETERMINERS
from aforesaid.text.words import NOBODY, Words

_OPPOSITE = {"he": "she", "she": "he"}
_LEAST_SHARE_OF_A_PART = 0.12
_SEGMENT_WEIGHT = 0.5
_SPEAKER_RULE_SCORE = 0.98  # how often such links are right on the dev splits of GUM and CODI-CRAC


class Discourse:
    """What a document has said so far."""

    def __init__(self, words: Words, thresholds: Thresholds) -> None:
        self.words = words
        self.thresholds = thresholds
        self.referents: list[Referent] = []
        self.bridges: list[tuple[Node, Node, float]] = []
        self.deixis: list[tuple[Node, Span, float]] = []
        self.non_referring: list[tuple[Span, float]] = []
        self.speakers: dict[int, Referent] = {}

    def add(self, mention: Node, candidates: Candidates) -> None:
        pronoun, speaker = pronoun_of(self.words, mention), speaker_meant(self.words, mention)
        chances = _by_referent(candidates, "coreference")
        if speaker in self.speakers:
            referent = self.speakers[speaker]
            mention.link_score = max(chances[referent], _SPEAKER_RULE_SCORE)
        elif best := self._best(mention, pronoun, speaker, chances):
            referent, mention.link_score = best
        else:
            referent = Referent()
            self.referents.append(referent)
        if speaker != NOBODY:
            referent.speaker = speaker
            self.speakers[speaker] = referent
        elif not referent.mentions:
            self._relate(mention, referent, candidates)
        mention.referent = referent
        referent.mentions.append(mention)
        if pronoun:
            referent.persons.add(pronoun)
        if name := _full_name(self.words, mention):
            referent.names.add(name)

    def _best(
        self, mention: Node, pronoun: str | None, speaker: int, chances: dict[Referent, float]
    ) -> tuple[Referent, float] | None:
        """The likeliest entity that the mention can join and its probability, if it beats a new one."""
        name, ruled_out = _full_name(self.words, mention), speakers_not_meant(self.words, mention)

        def can_join(referent: Referent) -> bool:
            if (
                name
                and name not in referent.names
                and any(_contrast(name, known) for known in referent.names)
            ):
                return False
            if referent.speaker != NOBODY and (speaker != NOBODY or referent.speaker in ruled_out):
                return False
            return pronoun in referent.persons or _OPPOSITE.get(pronoun or "") not in referent.persons

        allowed = {referent: chance for referent, chance in chances.items() if can_join(referent)}
        best = max(allowed, key=allowed.__getitem__, default=None)
        new = max(1 - sum(chances.values()), 0)
        if not best or allowed[best] <= self.thresholds.link * (allowed[best] + new):
            return None
        return best, allowed[best] / (sum(allowed.values()) + new)

    def _relate(self, mention: Node, referent: Referent, candidates: Candidates) -> None:
        """A new entity may still lean on the old: as their sum, as what was said, or through a bridge."""
        ruled_out = set(speakers_not_meant(self.words, mention)) - {NOBODY}
        shares = {
            part: p for part, p in _by_referent(candidates, "part").items() if part.speaker not in ruled_out
        }
        total = sum(shares.values())
        parts = [part for part, share in shares.items() if share > _LEAST_SHARE_OF_A_PART * total]
        if len(parts) > 1 and min(sum(shares[part] for part in parts), 1) > self.thresholds.part:
            referent.parts = parts
            return

        chances = candidates.probabilities["deixis"]
        if (total := min(sum(chances), 1)) > self.thresholds.deixis:
            segments = [
                (math.log(chance) + _SEGMENT_WEIGHT * node.segment_logit, node.span)
                for node, chance in zip(candidates.nodes, chances, strict=True)
                if chance and node.segment_logit is not None and node.span.end <= mention.span.start
            ]
            if segments:
                self.deixis.append((mention, max(segments)[1], total))
                return

        anchors = _by_referent(candidates, "bridge")
        anchor = max(anchors, key=anchors.__getitem__, default=None)
        if anchor and anchors[anchor] > self.thresholds.bridge:
            pairs = zip(candidates.nodes, candidates.probabilities["bridge"], strict=True)
            antecedent = max((pair for pair in pairs if pair[0].referent is anchor), key=lambda pair: pair[1])
            self.bridges.append((mention, antecedent[0], anchors[anchor]))


def _full_name(words: Words, mention: Node) -> tuple[str, ...]:
    """The mention's words, if it has several and all are capitalised."""
    forms = [
        form for form in words.forms[mention.first_word : mention.last_word + 1] if form not in (".", "'s")
    ]
    is_name = len(forms) > 1 and forms[0].lower() not in DETERMINERS and all(f[:1].isupper() for f in forms)
    return tuple(form.lower().rstrip(".") for form in forms) if is_name else ()


def _contrast(name: tuple[str, ...], other: tuple[str, ...]) -> bool:
    """Whether names differ in one word, as "Mr Bell" and "Mrs Bell" do. The network confuses them."""
    return len(name) == len(other) and sum(map(str.__ne__, name, other)) == 1


def _by_referent(candidates: Candidates, layer: str) -> defaultdict[Referent, float]:
    """The network learnt to spread an entity's probability over its mentions, so add them up again."""
    chances: defaultdict[Referent, float] = defaultdict(float)
    for node, chance in zip(candidates.nodes, candidates.probabilities[layer], strict=True):
        if node.referent:
            chances[node.referent] = min(chances[node.referent] + chance, 1)
    return chances
