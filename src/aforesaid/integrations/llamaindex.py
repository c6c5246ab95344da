"""A LlamaIndex transformation."""

import asyncio
from collections.abc import Sequence
from typing import Any

from aforesaid.errors import InputError, MissingExtraError

try:
    from llama_index.core.schema import BaseNode, MetadataMode, TransformComponent
except ImportError as error:
    raise MissingExtraError.of("llamaindex", error) from error

from aforesaid.integrations.options import TextRewriter

__all__ = ["AforesaidTransformer"]


class AforesaidTransformer(TextRewriter, TransformComponent):
    """Replaces pronouns with names. Put it before the splitter, while antecedents are still in sight."""

    @classmethod
    def class_name(cls) -> str:
        return "AforesaidTransformer"

    def __call__(self, nodes: Sequence[BaseNode], **kwargs: Any) -> Sequence[BaseNode]:
        """Copies of the nodes, rewritten. `kwargs` are what a pipeline offers to all of its steps."""
        nodes = list(nodes)
        if not all(isinstance(node, BaseNode) for node in nodes):
            raise InputError("expected a list of LlamaIndex nodes; for a string, see aforesaid.rewrite")
        copies = [node.model_copy(deep=True) for node in nodes]
        for node in copies:
            if text := node.get_content(metadata_mode=MetadataMode.NONE):
                node.set_content(self._rewrite_text(text))
        return copies

    async def acall(self, nodes: Sequence[BaseNode], **kwargs: Any) -> Sequence[BaseNode]:
        """The same, without holding up the event loop."""
        return await asyncio.to_thread(self, nodes, **kwargs)
