import json
import re

from showcase import conversation, quoting

from aforesaid import formats
from aforesaid.document import Document


def test_the_page_holds_what_is_drawn_and_not_the_users_meta(tmp_path):
    formats.write([conversation(), Document(text="Hi", meta={"key": "secret"})], tmp_path / "out.html")
    page = (tmp_path / "out.html").read_text(encoding="utf-8")
    first, second = json.loads(re.search(r'application/json">(.*?)</script>', page)[1])
    assert first["mentions"] == conversation().to_dict()["mentions"]
    assert second["text"] == "Hi"
    assert "secret" not in page


def test_the_page_is_safe_to_print_to_a_terminal():
    html = quoting("\x1b[2J\x9b\ud800")._repr_html_()
    assert html.replace("\n", "").isprintable()
