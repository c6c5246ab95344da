"""What clients send."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field, StrictInt

from aforesaid.errors import InputError
from aforesaid.integrations.options import RewriteOptions
from aforesaid.text.sources import Source


class _Body(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        json_schema_extra={
            "examples": [
                {"text": "Maria met Tom. She gave him her keys."},
                {"turns": [{"speaker": "Ann", "text": "I sent it."}, {"speaker": "Bo", "text": "Did you?"}]},
            ]
        },
    )

    text: str | None = Field(default=None, description="Prose. Give either this or `turns`")
    turns: list[Any] | None = Field(
        default=None,
        description="`{speaker, text}` objects, which may have `start_time` and `end_time`; "
        "`[speaker, text]` pairs; or `{role, content}` chat messages",
    )
    scheme: str | None = Field(default=None, description="The conventions to follow; by default, `general`")

    def source(self) -> Source:
        if self.text is not None and self.turns is None:
            return self.text
        if self.turns is not None and self.text is None:
            if any(isinstance(turn, str) for turn in self.turns):
                raise InputError('a turn is not a string, but {"speaker": …, "text": …} or [speaker, text]')
            return self.turns
        raise InputError('give either "text" or "turns"')


class ResolveBody(_Body):
    mentions: list[tuple[StrictInt, StrictInt]] | None = Field(
        default=None, description="Link only these spans, each a start and an end in code points"
    )


class RewriteBody(RewriteOptions, _Body):
    pass
