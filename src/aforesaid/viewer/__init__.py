"""Drawing result JSON in a browser. This imports only the standard library, so any package may use it."""

from aforesaid.viewer.pages import assemble, frame, page

__all__ = ["assemble", "frame", "page"]
