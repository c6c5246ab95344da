"""The way of a document through our own network: windows, then spans, then links."""

from collections.abc import Callable
from itertools import chain, islice

from aforesaid.document import Document
from aforesaid.resolver.config import ModelConfig
from aforesaid.resolver.discourse import Discourse
from aforesaid.resolver.graphs import Graphs
from aforesaid.resolver.lanes import ahead
from aforesaid.resolver.memory import Memory
from aforesaid.resolver.mentions import Found, GivenMentions, SpanFinder
from aforesaid.resolver.result import annotate
from aforesaid.text.windows import Windower
from aforesaid.text.words import Words

Progress = Callable[[int, int], object]
"""Takes the number of words done, and the number in all."""


class Reading:
    """One pass over a text, which may still be growing."""

    def __init__(
        self, config: ModelConfig, graphs: Graphs, words: Words, scheme: str, given: GivenMentions | None
    ) -> None:
        thresholds = config.schemes[scheme]
        self.finder = SpanFinder(graphs, words, scheme, thresholds, given)
        self.memory = Memory(graphs, scheme)
        self.discourse = Discourse(words, thresholds, config.calibration)

    def take(self, found: Found) -> None:
        self.memory.forget()
        self.discourse.non_referring += found.non_referring
        for mention, candidates in self.memory.recall(found):
            self.discourse.add(mention, candidates)


class Pipeline:
    def __init__(self, config: ModelConfig, windower: Windower, graphs: Graphs) -> None:
        self.name = config.name
        self.schemes = tuple(config.schemes)
        self.config = config
        self.windower = windower
        self.graphs = graphs

    def annotate(
        self, document: Document, words: Words, scheme: str, given: GivenMentions | None, progress: Progress
    ) -> Document:
        # Windows side by side use the cores better than threads within one, if there are enough of them.
        windows, lanes = self.windower.windows(words), self.graphs.threads
        opening = list(islice(windows, lanes + 1))
        side_by_side = 1 < lanes < len(opening)
        graphs = self.graphs.single_threaded() if side_by_side else self.graphs
        reading = Reading(self.config, graphs, words, scheme, given)
        find, windows = reading.finder.find, chain(opening, windows)
        for found in ahead(find, windows, lanes) if side_by_side else map(find, windows):
            reading.take(found)
            progress(found.end, len(words))
        reading.discourse.settle()
        return annotate(document, reading.discourse)

    def single_threaded(self) -> "Pipeline":
        return Pipeline(self.config, self.windower, self.graphs.single_threaded())
