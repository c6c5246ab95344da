"""Who an entity is among the speakers, and how a speaker's label reads in a sentence."""

import re

from aforesaid.document import Entity
from aforesaid.document.pronouns import person_of
from aforesaid.rewriting.context import Context

_ROLE = "user|assistant|human|agent|customer|caller|interviewer|interviewee|host|guest|doctor|patient"
_ANONYMOUS = re.compile(rf"(?:{_ROLE}|(?:unknown )?speaker|spk|participant|[a-z])?[ _-]?\d*|unknown", re.I)
_REMARK = re.compile(r"\s(?:\([^()]*\)\Z|[|@–—-]\s.*)")


def speaker_of(entity: Entity, context: Context) -> str | None:
    """The speaker that the document gives, or else the only one who calls this entity "I"."""
    if entity.speaker:
        return entity.speaker
    voices = [context.voice(mention.start) for mention in entity.mentions if person_of(mention.text) == "i"]
    speakers = {voice.speaker for voice in voices if not voice.quotation}
    return speakers.pop() if len(speakers) == 1 else None


def is_anonymous(label: str) -> bool:
    """Whether a name from the text would say more, as it would for "SPEAKER_01" or "user"."""
    return bool(_ANONYMOUS.fullmatch(label))


def speaker_name(label: str) -> str:
    """ "Ann Lee" for "Ann Lee (she/her)", "Ann Lee | Sales" and "Lee, Ann"; "the user" for "user"."""
    name, _, rest = _REMARK.sub("", " ".join(label.split())).partition(", ")
    name = f"{rest} {name}" if rest.istitle() and " " not in name else name or "the speaker"
    return f"the {name.lower()}" if re.fullmatch(_ROLE, name, re.I) else name
