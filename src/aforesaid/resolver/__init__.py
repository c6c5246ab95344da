"""Loading a model, running it and decoding what it predicts."""

from aforesaid.resolver.conversation import Conversation, ResolvedTurn
from aforesaid.resolver.default import resolve, resolve_many
from aforesaid.resolver.loading import load
from aforesaid.resolver.resolver import Resolver

__all__ = ["Conversation", "ResolvedTurn", "Resolver", "load", "resolve", "resolve_many"]
