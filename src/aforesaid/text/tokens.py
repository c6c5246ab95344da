"""Splitting text into words, as the GUM corpus splits them."""

import re
from collections.abc import Iterator

from aforesaid.document import Span
from aforesaid.text.characters import ACCENT, EMOJI, FLAG, JOINER, MODIFIER

OPENERS = (
    "The|This|That|These|Those|There|He|She|It|They|We|You|His|Her|Its|Their|Our|My|I|An?|But|And|So|Then|"
    "In|On|At|If|When|What|Why|How|Who|After|However"
)
"""Words whose capital shows that a sentence begins, even after an abbreviation."""
TITLES = "Mr|Mrs|Ms|Mx|Messrs|Mme|Mlle|Dr|Prof|Rev|Hon|Gen|Col|Capt|Lt|Sgt|Gov|Sen|Rep|Pres|Fr|Mt|vs|cf|viz"

_ABBREVIATIONS = (
    "St|Jr|Sr|Esq|Inc|Ltd|Corp|Co|Bros|Dept|Univ|Ave|Blvd|Rd|Ft|Calif|Fla|Ph\\.D|[BM]\\.Sc|etc|al|approx|"
    "Feb|Apr|Aug|Sept?|Oct|Nov|Dec|Tues|Thurs|Fri|eds?|Eds"
)
_BEFORE_NUMBERS = "Jan|Mar|Jun|Jul|[Nn]os?|[Vv]ols?|[Ff]igs?|Art|Sec|Eq|[Cc]h|pp?|ca?|b|d|r"
_PREFIXES = (
    "anti|co|counter|cross|de|e|ex|inter|intra|macro|micro|mid|mini|multi|neo|non|pan|post|pre|pro|proto|"
    "pseudo|quasi|re|semi|socio|sub|super|trans|ultra|un"
)
_ALNUM = r"[^\W_]"
_END = rf"(?!{_ALNUM})"
_IN_URL = r"""[^\s<>"`*|()\[\]{}]"""

# Each repeat either is bounded or takes the characters that it passes over, so matching is linear.
_TOKEN = re.compile(
    rf"""
    (?P<simple> [A-Za-z]+ (?=[\s,]) )
  | (?P<url> (?:[a-z]{{3,6}}://|www\.|doi:) {_IN_URL}+ (?:\({_IN_URL}{{1,80}}\){_IN_URL}*)? )
  | {_ALNUM}[\w.+-]{{0,63}} @ [\w-]{{1,63}} (?:\.[\w-]{{1,63}}){{1,8}}
  | (?:{TITLES}|MRS?|DR|{_ABBREVIATIONS}) \. {_END}
  | (?:{_BEFORE_NUMBERS}) \. (?=\s{{0,9}}\d)
  | (?:[A-Za-z]\.){{2,8}} {_END}
  | (?:[A-HJ-Zv]{ACCENT}?|[À-Þ]) \. (?!\s*(?:\Z|["')]|(?:{OPENERS})\b(?!\.))) (?![a-z0-9])
  | \d+ (?:(?:[.,:]\d+)+ | /\d{{1,2}} (?:/\d{{2,4}})? (?!\d))
  | \d{{3}} - (?:\d{{3}}-)? \d{{4}} (?!\d)
  | \d+ (?=(?:[ap]\.?m|[kcm]?m|[km]?g|ml|ft|lbs?|mph|[KMGT]B){_END})
  | (?<!{_ALNUM}) '(?:\d\ds?|em|til|cause) {_END} (?!')
  | (?<![\s"(]) '[sS] {_END}
  | (?P<word>
        (?:(?<!{_ALNUM})[@\#](?=[A-Za-z]))?
        (?:(?i:{_PREFIXES})-(?={_ALNUM}))?
        {_ALNUM}+
        (?: (?:'|_+|(?<=[A-Z])&(?=[A-Z])|\.(?=[a-z]{{2}}|\d{{1,3}}\b(?<=\d\.\d))) {_ALNUM}+ )*
        (?:(?<![0-9])-(?=[\s,])(?!\s+(?:and|or|to)\b))?
    )
  | {FLAG}{FLAG}
  | {EMOJI}{MODIFIER}* (?:{JOINER}\S{MODIFIER}*)*
  | \.+ | -+ | [?!]+ | \*+ | _+ | `+ | \#+ | ~+ | =+ | ''
  | [^\s{JOINER}{MODIFIER}] {MODIFIER}*
    """,
    re.VERBOSE,
)
_CLITIC = re.compile(r"(?:n't|'(?:s|m|d|re|ve|ll))\Z", re.IGNORECASE)
_MOST_CLITICS = 3
_PAIRS = (
    "can|not gon|na wan|na got|ta out|ta lem|me gim|me do|nt does|nt did|nt is|nt was|nt ca|nt could|nt "
    "would|nt should|nt have|nt i|m i|ve you|re they|re that|s there|s she|s"
)
_FUSED = {pair.replace("|", ""): pair.index("|") for pair in _PAIRS.split()}


def find_tokens(text: str, start: int, end: int) -> Iterator[Span]:
    """The words and punctuation marks from `start` to `end` of a text that `simplify` has prepared."""
    while True:
        for match in _TOKEN.finditer(text, start, end):
            first, last = match.span()
            if match.lastgroup == "url":
                start = first + len(match[0].rstrip(".,;:!?'_"))
                yield Span(first, start)
                break  # go on from the punctuation that followed the address
            if match.lastgroup and ("'" in match[0] or match[0].lower() in _FUSED):
                yield from _parts(match[0], first)
            else:
                yield Span(first, last)
        else:
            return


def _parts(word: str, offset: int) -> Iterator[Span]:
    """A word in its parts: "gon|na", "should|n't|'ve"."""
    cuts = [len(word)]
    if word.lower() in _FUSED and not word.isupper():
        cuts.append(_FUSED[word.lower()])
    while len(cuts) <= _MOST_CLITICS and (clitic := _CLITIC.search(word, max(cuts[-1] - 3, 1), cuts[-1])):
        cuts.append(clitic.start())
    first = 0
    for cut in reversed(cuts):
        yield Span(offset + first, offset + cut)
        first = cut
