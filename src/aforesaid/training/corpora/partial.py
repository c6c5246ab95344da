"""Corpora that label only a few words of their texts. Each teaches just what it knows, under `general`."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from aforesaid.document import Builder, Document
from aforesaid.document.pronouns import person_of
from aforesaid.formats import read
from aforesaid.text.segment import segment
from aforesaid.text.sentences import find_sentences
from aforesaid.training.example import Example, Labels

_EMPTY_IT, _MISTYPED_IT = "1", "4"
_REFERRING_ITS_SKIPPED = 3  # for each text kept that has no empty one
_IT_REACH = 25  # words


def gap(folder: Path) -> Iterator[Example]:
    """Which of two names a pronoun stands for. The sentences before the first of the three are left out."""
    for document in map(segment, read(folder)):
        if document.chains:
            start = max(s.start for s in document.sentences if s.start <= document.mentions[0].start)
            builder = Builder(segment(Document(text=document.text[start:])))
            for mention in document.mentions:
                builder.add_mention(mention.entity, mention.start - start, mention.end - start)
            yield _links_only(builder.build())


def friends(folder: Path) -> Iterator[Example]:
    """Who is meant by each singular pronoun and name in a scene with many speakers."""
    seasons = (json.loads(path.read_bytes()) for path in sorted(folder.glob("*.json")))
    for scene in (s for season in seasons for episode in season["episodes"] for s in episode["scenes"]):
        sentences = [
            (words, " & ".join(utterance["speakers"]), mentions)
            for utterance in scene["utterances"]
            for words, mentions in zip(utterance["tokens"], utterance["character_entities"], strict=True)
        ]
        document = Document.from_tokens([one[0] for one in sentences], [one[1] for one in sentences])
        builder = Builder(document)
        for (words, _, mentions), at in zip(
            sentences, accumulate((len(one[0]) for one in sentences), initial=0), strict=False
        ):
            for first, end, who, *others in mentions:
                # Of other phrases, only the head is marked.
                is_whole = person_of(words[first]) in ("i", "you", "he", "she") or words[first].istitle()
                if is_whole and not others and not who.startswith("#"):
                    builder.add_mention(
                        who, document.tokens[at + first].start, document.tokens[at + end - 1].end
                    )
        if (document := builder.build()).mentions:
            yield _links_only(document)


def qa_it(folder: Path) -> Iterator[Example]:
    """Whether each "it" refers, in the stretch of a question and its answer around the first that doesn't."""
    rows = (
        line.split("\t")
        for path in sorted(folder.glob("*.tsv"))
        for line in path.read_text("utf-8").splitlines()
    )
    for number, (*_, text, classes) in enumerate(rows):
        words = [word for word in text.split() if word != ">>>>>"]
        its = dict(
            zip((at for at, word in enumerate(words) if "[[" in word), classes.split(","), strict=False)
        )
        centre = next((at for at, kind in its.items() if kind == _EMPTY_IT), None)
        if centre is None and number % (_REFERRING_ITS_SKIPPED + 1):
            continue
        centre = min(its, default=0) if centre is None else centre
        first, end = max(centre - _IT_REACH, 0), centre + _IT_REACH
        document = Document.from_tokens([[re.sub(r"\[\[|\]\]", "", word) for word in words[first:end]]])
        document = replace(document, sentences=tuple(find_sentences(document.text, list(document.tokens))))
        known = {
            (at - first, at - first): kind
            for at, kind in its.items()
            if first <= at < end and kind != _MISTYPED_IT
        }
        empty = {span for span, kind in known.items() if kind == _EMPTY_IT}
        spans = {"non_referring": empty, "mention": known.keys() - empty}
        yield Example(document, {"general": Labels(frozenset(spans), spans, {}, {}, {}, set(known))})


def _links_only(document: Document) -> Example:
    return Example(document, {"general": Labels.of(document, ["coreference"])})
