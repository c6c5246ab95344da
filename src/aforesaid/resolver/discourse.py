"""Turning link probabilities into entities and relations, a mention at a time."""

import math

import numpy as np

from aforesaid.document import ENTITY_TYPES, Span
from aforesaid.resolver import names
from aforesaid.resolver.config import Calibration, Thresholds
from aforesaid.resolver.referents import Candidates, Name, Node, Referent
from aforesaid.resolver.speakers import (
    addressees,
    listeners,
    pronoun_of,
    sole_listener,
    speaker_meant,
    speakers_not_meant,
)
from aforesaid.text.cast import NOBODY
from aforesaid.text.words import Words

_OPPOSITE = {"he": "she", "she": "he"}
_LEAST_SHARE_OF_A_PART = 0.12
_SEGMENT_WEIGHT = 0.5
_SPEAKER_RULE_SCORE = 0.98  # how often such links are right on the dev splits of GUM and CODI-CRAC
_NAME_RULE_SCORE = 0.95


class Discourse:
    """What a document has said so far."""

    def __init__(self, words: Words, thresholds: Thresholds, calibration: Calibration) -> None:
        self.words = words
        self.thresholds = thresholds
        self.referents: list[Referent] = []
        self.bridges: list[tuple[Node, Node, float]] = []
        self.deixis: list[tuple[Node, Span, float]] = []
        self.non_referring: list[tuple[Span, float]] = []
        self._calibration = calibration
        self._speakers: dict[int, Referent] = {}
        self._bearers: dict[Name, Referent] = {}
        self._unsettled: list[Referent] = []

    def add(self, mention: Node, candidates: Candidates) -> None:
        speaker = speaker_meant(self.words, mention)
        chances = _by_referent(candidates, "coreference")
        if speaker == NOBODY and (shares := listeners(self.words, mention, chances)):
            chances |= {self._speakers[one]: shares[one] for one in shares if one in self._speakers}
            likeliest = max(shares, key=shares.__getitem__)
            if likeliest not in self._speakers and shares[likeliest] > self.thresholds.link:
                speaker = likeliest
        if speaker in self._speakers:
            referent = self._speakers[speaker]
            mention.link_score = max(chances.get(referent, 0), _SPEAKER_RULE_SCORE)
        elif best := self._best(mention, speaker, chances):
            referent, mention.link_score = best
        else:
            referent = Referent()
            self._unsettled.append(referent)
            if speaker == NOBODY:
                self._relate(mention, referent, candidates)
        mention.stands_alone |= (mention.score or 0) > self.thresholds.singleton
        if mention.score and mention.score < 1:
            mention.score = self._calibration.mention(mention.score)
        self.join(mention, referent, speaker)

    def join(self, mention: Node, referent: Referent, speaker: int) -> None:
        mention.referent = referent
        referent.mentions.append(mention)
        if speaker != NOBODY:
            self._ground(referent, speaker)
        name = names.name_in(self.words, mention)
        if person := _person(self.words, mention, name):
            referent.persons[person] += 1
        if name:
            referent.names.add(name)
            if names.is_sure(self.words, mention):
                self._bearers.setdefault(name, referent)

    def settle(self) -> None:
        """Decides which of the new referents are entities, and of what type. What is settled stays."""
        new, self._unsettled = self._unsettled, []
        for referent in new:
            first, *others = referent.mentions
            if others or first.stands_alone:
                votes = np.sum([mention.types for mention in referent.mentions], axis=0)
                referent.type = referent.type or ENTITY_TYPES[votes.argmax()]
                self.referents.append(referent)
            else:
                first.referent = referent.type = None
                self._speakers.pop(referent.speaker, None)
                for name in referent.names:
                    if self._bearers.get(name) is referent:
                        del self._bearers[name]
        kept = [referent for referent in new if referent.type]
        for referent in kept:
            parts = [part for part in referent.parts if part.type]
            referent.parts = parts if len(parts) > 1 else []
        for speaker, referent in addressees(self.words, kept).items():
            if speaker not in self._speakers:
                self._ground(referent, speaker)

    def _ground(self, referent: Referent, speaker: int) -> None:
        referent.speaker, referent.type = speaker, "person"
        self._speakers[speaker] = referent

    def _best(
        self, mention: Node, speaker: int, chances: dict[Referent, float]
    ) -> tuple[Referent, float] | None:
        """The likeliest entity that the mention can join and its probability, if it beats a new one."""
        name, ruled_out = names.name_in(self.words, mention), speakers_not_meant(self.words, mention)
        person = _person(self.words, mention, name)
        listener = None if name else self._speakers.get(sole_listener(self.words, mention))

        def can_join(referent: Referent, chance: float) -> bool:
            if referent.speaker != NOBODY and (speaker != NOBODY or referent.speaker in ruled_out):
                return False
            if name and not names.may_bear(referent, name, chance):
                return False
            if person not in _OPPOSITE:
                return True
            if referent is listener and chance <= names.SURE:
                return False
            # One wrong "she" must not keep every later "he" from a man.
            slips = 1 if chance > names.SURE else 0
            return referent.persons[_OPPOSITE[person]] <= referent.persons[person] + slips

        allowed = {referent: chance for referent, chance in chances.items() if can_join(referent, chance)}
        best = max(allowed, key=allowed.__getitem__, default=None)
        bearer = self._bearers.get(name) if name and name.personal else None
        if bearer and can_join(bearer, 1) and not (best and best.names and allowed[best] > names.SURE):
            return bearer, max(chances.get(bearer, 0), _NAME_RULE_SCORE)
        new = max(1 - sum(chances.values()), 0)
        if not best or allowed[best] <= self.thresholds.link * (allowed[best] + new):
            return None
        return best, self._calibration.link(allowed[best] / (sum(allowed.values()) + new))

    def _relate(self, mention: Node, referent: Referent, candidates: Candidates) -> None:
        """A new entity may still lean on the old: as their sum, as what was said, or through a bridge."""
        ruled_out = set(speakers_not_meant(self.words, mention)) - {NOBODY}
        shares = _by_referent(candidates, "part", self.thresholds.part)
        shares = {part: share for part, share in shares.items() if part.speaker not in ruled_out}
        total = sum(shares.values())
        parts = [part for part, share in shares.items() if share > _LEAST_SHARE_OF_A_PART * total]
        if len(parts) > 1 and sum(shares[part] for part in parts) > self.thresholds.part:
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

        anchors = _by_referent(candidates, "bridge", self.thresholds.bridge)
        anchor = max(anchors, key=anchors.__getitem__, default=None)
        if anchor and anchors[anchor] > self.thresholds.bridge:
            pairs = zip(candidates.nodes, candidates.probabilities["bridge"], strict=True)
            antecedent = max((pair for pair in pairs if pair[0].referent is anchor), key=lambda pair: pair[1])
            self.bridges.append((mention, antecedent[0], anchors[anchor]))


def _person(words: Words, mention: Node, name: Name | None) -> str | None:
    """The subject form of the pronoun that the mention is, or that its title implies."""
    return pronoun_of(words, mention) or (names.GENDER_OF.get(name.title) if name else None)


def _by_referent(candidates: Candidates, layer: str, least_total: float = 0) -> dict[Referent, float]:
    """The network learnt to spread an entity's probability over its mentions, so add them up again."""
    probabilities = candidates.probabilities[layer]
    if min(sum(probabilities), 1) <= least_total:  # rounding can take a sum past 1, which means "off"
        return {}
    chances: dict[Referent, float] = {}
    for node, chance in zip(candidates.nodes, probabilities, strict=True):
        if referent := node.referent:
            chances[referent] = chances.get(referent, 0) + chance
    return chances
