"""Bridging as reading comprehension, after Kim, Kim and Kim (2021), section 3.2."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, NamedTuple

import transformers
from torch import Tensor
from torch.nn import functional

from aforesaid.document import Bridge, Document, Mention
from aforesaid.resolver import Resolver, load
from aforesaid.resolver.mentions import Place
from aforesaid.text.windows import Windower
from aforesaid.text.words import Words
from aforesaid.training.backbone import Backbone
from aforesaid.training.example import Example, Locator
from aforesaid.training.published.base import Published
from aforesaid.training.recipe import MrcSettings, Recipe, Stage
from aforesaid.training.system import Corpora, Step, Task

NOTHING = (0, 0)
"""The answer that starts and ends at the opening mark."""
_LONGEST_X = 20  # subwords


class Question(NamedTuple):
    """The query about one entity, with one passage of the dialogue."""

    subwords: list[int]
    answers: dict[Mention, tuple[int, int]]
    """The earlier mentions of other entities, and where in `subwords` each starts and ends."""


class Dialogue:
    """Asks about the entities of an annotated document."""

    def __init__(self, document: Document, windower: Windower, settings: MrcSettings) -> None:
        subwords, edges = windower.whole(Words.of(document))
        locate = Locator(document)
        spans = {m: locate(m.start, m.end) for m in document.mentions if m.start < m.end}
        self._at = {m: (int(edges[first, 0]), int(edges[last, 1])) for m, (first, last) in spans.items()}
        self._subwords: list[int] = subwords.tolist()
        self._windower = windower
        self._settings = settings

    def questions(self, anaphor: Mention) -> Iterator[Question]:
        """One for each passage: the context may be longer than the encoder's input."""
        if anaphor not in self._at:
            return
        first, last = self._at[anaphor]
        marks, pieces = self._windower.config, self._windower.pieces
        opening = [piece for word in ("What", "is", "related", "of") for piece in pieces(word)]
        x = self._subwords[first : last + 1][:_LONGEST_X]
        query = [marks.start_id, *opening, *x, *pieces("?"), marks.separator_id]
        context, room = self._settings.context, self._settings.segment - len(query) - 1
        start, end = (max(last + 1 - context, 0), last + 1) if context else (0, len(self._subwords))
        for begin in range(start, end, room):
            stop, shift = min(begin + room, end), len(query) - begin
            answers = {
                mention: (opens + shift, closes + shift)
                for mention, (opens, closes) in self._at.items()
                if begin <= opens
                and closes < stop
                and mention.id < anaphor.id
                and mention.entity != anaphor.entity
            }
            if answers:
                yield Question([*query, *self._subwords[begin:stop], marks.separator_id], answers)


class Mrc(Published):
    auto_model = transformers.AutoModelForQuestionAnswering
    measures = ("bridging_fbe", "bridging_fbm", "bridging_ar")

    def __init__(self, recipe: Recipe, pretrained: Any, windower: Windower, scheme: str) -> None:
        super().__init__(recipe, pretrained, windower, scheme)
        self.settings = recipe.mrc
        self.backbone = Backbone(pretrained.base_model, recipe.encoder)
        self.start_and_end = pretrained.qa_outputs

    @cached_property
    def entities(self) -> Resolver:
        return load(self.settings.entities)

    def forward(self, subwords: Sequence[int]) -> Tensor:
        """[2, subwords]: how likely the answer is to start, and to end, at each."""
        logits: Tensor = self.start_and_end(self.backbone(self.tensor(subwords)))
        return logits.T.float()

    def steps(self, stage: Stage, corpora: Corpora, rng: random.Random) -> list[Step]:
        """The questions about one dialogue are alike, so they are spread over the stage."""
        steps = super().steps(stage, corpora, rng)
        return rng.sample(steps, len(steps))

    def tasks(self, example: Example, stage: Stage, rng: random.Random) -> Iterator[Task]:
        document = example.document
        dialogue = Dialogue(document, self.windower, self.settings)
        antecedents = {bridge.anaphor.entity: bridge.antecedent for bridge in document.bridges}
        for entity in document.entities:
            for question in dialogue.questions(entity.mentions[0]):
                answer = _answer(question, antecedents.get(entity.id))
                if answer != NOTHING or (
                    self.settings.nothing and rng.random() < self.settings.nothing_share
                ):
                    yield partial(self._losses, question.subwords, answer)

    def _losses(self, subwords: list[int], answer: tuple[int, int], rng: random.Random) -> dict[str, Tensor]:
        return {"answer": answer_loss(self(subwords), self.tensor(answer))}

    def predict(self, document: Document, words: Words, given: list[Place] | None) -> Document:
        scheme = self.schemes[0] if self.schemes[0] in self.entities.schemes else None
        mentions = [place.span for place in given] if given else None
        document = self.entities.resolve(document, scheme=scheme, mentions=mentions)
        dialogue = Dialogue(document, self.windower, self.settings)
        bridges = []
        for anaphor in (entity.mentions[0] for entity in document.entities):
            margins: dict[Mention, float] = {}
            for question in dialogue.questions(anaphor):
                starts, ends = self(question.subwords).tolist()
                nothing = starts[0] + ends[0] if self.settings.nothing else 0
                margins |= {m: starts[a] + ends[b] - nothing for m, (a, b) in question.answers.items()}
            best = max(margins, key=margins.__getitem__, default=None)
            if best and (margins[best] > -self.settings.nothing_margin or not self.settings.nothing):
                bridges.append(Bridge(anaphor, best))
        return replace(document, bridges=tuple(bridges))


def answer_loss(logits: Tensor, answer: Tensor) -> Tensor:
    """Minus the log-likelihood of the span."""
    return functional.cross_entropy(logits, answer, reduction="sum")


def _answer(question: Question, antecedent: Mention | None) -> tuple[int, int]:
    """The antecedent or, if the passage lacks it, the latest mention of its entity."""
    if antecedent in question.answers:
        return question.answers[antecedent]
    same = (
        span
        for mention, span in question.answers.items()
        if antecedent and mention.entity == antecedent.entity
    )
    return max(same, default=NOTHING)
