import pytest

from aforesaid.document.quotations import quotations


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ('Al said, "I quit." Bo said, “So do I.”', ['"I quit."', "“So do I.”"]),
        ('Al said , " I quit . " So did I .', ['" I quit . "']),
        ("Al said, ‘I can’t.’ Bo said, 'I can't.' Cy said «I»", ["‘I can’t.’", "'I can't.'", "«I»"]),
        ("""He said "I heard 'no' twice" too""", ['''"I heard 'no' twice"''']),
        ('"I left.\n\n"I came back."', ['"I left.\n\n', '"I came back."']),
        ("Get 'em, I said, in the '90s, at the boys' school. It 's the girls' now.", []),
        ('I cut a 6" board and I left', []),
    ],
)
def test_quotations_are_found_whatever_their_marks(text, quoted):
    assert [text[start:end] for start, end in quotations(text, 0, len(text))] == quoted
