"""The way of a document through our own network: windows, then spans, then links."""

from aforesaid.document import Document
from aforesaid.resolver.config import ModelConfig
from aforesaid.resolver.discourse import Discourse
from aforesaid.resolver.graphs import Graphs
from aforesaid.resolver.memory import Memory
from aforesaid.resolver.mentions import GivenMentions, SpanFinder
from aforesaid.resolver.result import annotate
from aforesaid.text.windows import Windower
from aforesaid.text.words import Words


class Pipeline:
    def __init__(self, config: ModelConfig, windower: Windower, graphs: Graphs) -> None:
        self.name = config.name
        self.schemes = tuple(config.schemes)
        self._config = config
        self._windower = windower
        self._graphs = graphs

    def annotate(
        self, document: Document, words: Words, scheme: str, given: GivenMentions | None
    ) -> Document:
        thresholds = self._config.schemes[scheme]
        finder = SpanFinder(self._graphs, document, words, scheme, thresholds, given)
        memory = Memory(self._graphs, scheme)
        discourse = Discourse(words, thresholds)
        for window in self._windower.windows(words):
            found = finder.find(window)
            discourse.non_referring += found.non_referring
            for mention, candidates in memory.recall(found):
                discourse.add(mention, candidates)
            memory.forget()
        return annotate(document, discourse)
