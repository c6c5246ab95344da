import sys
from importlib import import_module

import pytest

from aforesaid.errors import MissingExtraError


@pytest.mark.parametrize(
    ("module", "needed", "extra"),
    [
        ("server", "fastapi", "serve"),
        ("server", "uvicorn", "serve"),
        ("spacy", "spacy.language", "spacy"),
        ("langchain", "langchain_core.documents", "langchain"),
        ("llamaindex", "llama_index.core.schema", "llamaindex"),
    ],
)
def test_a_missing_extra_gives_the_command_that_installs_it(monkeypatch, module, needed, extra):
    monkeypatch.setitem(sys.modules, needed, None)
    monkeypatch.delitem(sys.modules, f"aforesaid.integrations.{module}", raising=False)
    with pytest.raises(MissingExtraError, match=rf'pip install "(\.|aforesaid)\[{extra}\]'):
        import_module(f"aforesaid.integrations.{module}")
