"""The settings of rewriting, for the hosts that are built on Pydantic."""

from pydantic import BaseModel, ConfigDict, Field

from aforesaid.document import Document
from aforesaid.resolver.default import shared_resolver
from aforesaid.rewriting import DEFAULT_MIN_SCORE, Rewritten, rewrite


class RewriteOptions(BaseModel):
    """The options of `aforesaid.rewrite`."""

    model_config = ConfigDict(extra="forbid")

    min_score: float = Field(default=DEFAULT_MIN_SCORE, ge=0, le=1, description="The least score of an edit")
    speakers: bool = Field(default=False, description='Replace "I" and "you" with speakers\' names')
    plurals: bool = Field(default=False, description='Replace "they" with its parts, as in "Ann and Bo"')
    phrases: bool = Field(default=False, description='Replace short noun phrases, such as "the company"')
    annotate: bool = Field(default=False, description='Add names, as in "she [Maria]", and replace nothing')

    def _rewrite_document(self, document: Document) -> Rewritten:
        return rewrite(document, **{name: getattr(self, name) for name in RewriteOptions.model_fields})


class TextRewriter(RewriteOptions):
    """Those options, and the ones for loading and running a model."""

    model: str = "fast"
    scheme: str | None = None
    threads: int | None = Field(default=None, ge=1)
    device: str = "cpu"

    def _rewrite_text(self, text: str) -> str:
        resolver = shared_resolver(self.model, self.threads, self.device)
        return self._rewrite_document(resolver.resolve(text, scheme=self.scheme)).text
