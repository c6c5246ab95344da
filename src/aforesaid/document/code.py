"""Finding what is not prose in Markdown and HTML: code, tags, comments, addresses and link targets."""

import re

from aforesaid.document.items import Span

_CODE = re.compile(
    r"""
    ^[ ]{0,8} (?!~+[ \t\r]*\n[ \t\r]*\n)  # tildes above a blank line part the scenes of a story
    (?P<fence>```|~~~) [^`\n]* $
    (?s:.*?) (?: ^[ ]{0,8}(?P=fence) | \Z )
  | ``` [^\n]{1,50000}? ```  # a block in a turn, whose lines have been joined
  | `` [^\n]{1,400}? `` (?<!\s``) | (?<!`) ` [^`\n]{1,400} (?<!\s)`
  | <(?P<tag>code|pre|script|style)\b (?s:(?!<(?P=tag)\b).){0,50000}? </(?P=tag)>
  | <!-- (?s:(?!<!--).){0,50000}? -->
  | </?[A-Za-z][\w-]{0,20} (?:\s[\w-]{1,30}=[^<>]{0,400})? >
  | \]\( [^()\n]{1,400} \) | \]\[ [^\[\]\n]{1,80} \] | ^\[ [^\[\]\n]{1,80} \]: [ ]\S+$
  | (?:://|www\.) \S+
  | (?:(?<=\n\n)|(?<=\n\r\n)) (?:[ ]{4}|\t) (?![-*+\d])  # an indented block, if it looks like code
    (?=[^\n]{0,200}?(?:[={}]|\$[a-z]|\w\(|\w_\w)) [^\n]* (?:\n(?:[ ]{4}|\t)[^\n]*)*
    """,
    re.VERBOSE | re.MULTILINE,
)


def code_in(text: str, start: int, end: int) -> list[Span]:
    return [Span(*match.span()) for match in _CODE.finditer(text, start, end)]
