"""A LangChain document transformer."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from aforesaid.errors import InputError, MissingExtraError

try:
    from langchain_core.documents import BaseDocumentTransformer, Document
except ImportError as error:
    raise MissingExtraError.of("langchain", error) from error

from aforesaid.integrations.options import TextRewriter

__all__ = ["AforesaidTransformer"]


class AforesaidTransformer(TextRewriter, BaseDocumentTransformer):
    """Replaces pronouns with names. Run it before the text splitter, while antecedents are still in sight."""

    def transform_documents(self, documents: Sequence[Document], **kwargs: Any) -> Sequence[Document]:
        """New documents, with the same ids and metadata."""
        if kwargs:
            raise InputError(f"give {', '.join(kwargs)} to AforesaidTransformer(), not to its methods")
        documents = list(documents)
        if not all(isinstance(document, Document) for document in documents):
            raise InputError("expected a list of LangChain Documents; for a string, see aforesaid.rewrite")
        return [
            Document(
                self._rewrite_text(document.page_content),
                id=document.id,
                metadata=deepcopy(document.metadata),
            )
            for document in documents
        ]
