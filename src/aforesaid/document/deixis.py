"""Discourse deixis as clusters, which is how Universal Anaphora writes and scores it."""

from collections.abc import Iterable

from aforesaid.document.items import Cluster, Deixis, Span


def clusters_of(links: Iterable[Deixis]) -> tuple[Cluster, ...]:
    """Each segment with the anaphors that point to it alone; anaphors of several segments make a plural."""
    members: dict[tuple[Span, ...], list[tuple[Span, ...]]] = {}
    for link in links:
        segments = link.pieces
        for segment in segments:
            members.setdefault((segment,), [(segment,)])
        members.setdefault(segments, []).append(link.anaphor.pieces)
    position = {segments: number for number, segments in enumerate(members)}
    return tuple(
        Cluster(tuple(found), tuple(position[(one,)] for one in segments) if len(segments) > 1 else ())
        for segments, found in members.items()
    )
