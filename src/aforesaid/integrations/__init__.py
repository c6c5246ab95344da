"""Thin shells for other programs. Each needs its own extra, so nothing is imported here."""
