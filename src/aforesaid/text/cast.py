"""The speakers of a conversation, numbered as they turn up."""

from aforesaid.document.pronouns import is_pronoun
from aforesaid.document.speakers import plain_name
from aforesaid.text.forms import plain

NOBODY = -1
_NOT_NAMES = frozenset({"the", "a", "an", "of", "and", "in", "to", "mr", "mrs", "ms", "dr", "speaker"})


class Cast:
    def __init__(self) -> None:
        self.names: list[str] = []
        self._numbers: dict[str, int] = {}
        self._owners: dict[str, int] = {}
        self._speaking, self._listening = 0, 1

    def hear(self, label: str | None) -> tuple[int, int]:
        """Takes in the label of the next turn, however typed, and gives its speaker and its listener."""
        if not label:
            return NOBODY, NOBODY
        number = self._numbers.setdefault(plain_name(label).casefold(), len(self.names))
        if number == len(self.names):
            self._introduce(label)
        if number != self._speaking:
            self._speaking, self._listening = number, self._speaking
        return self._speaking, self._listening

    def named_by(self, word: str) -> int:
        """The one speaker so far whose name holds the word."""
        return self._owners.get(word.lower(), NOBODY)

    def _introduce(self, name: str) -> None:
        for word in {plain(part).lower().strip(".,()") for part in name.split()}:
            if len(word) > 1 and word[0].isalpha() and word not in _NOT_NAMES and not is_pronoun(word):
                self._owners[word] = NOBODY if word in self._owners else len(self.names)
        self.names.append(name)
