"""One name for each speaker, however it was typed."""

import unicodedata


def plain_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


class Spellings(dict[str | None, str | None]):
    """Maps a name to the first that was seen of those that differ only in spaces or the form of accents."""

    def __missing__(self, name: str | None) -> str | None:
        plain = name and plain_name(name)
        return self.setdefault(name, self.setdefault(plain, name if plain else None))
