import json
import pickle
from dataclasses import replace

import pytest
from marked import marked

from aforesaid.errors import InputError
from aforesaid.rewriting import Edit, rewrite


def test_an_edit_and_the_offsets_around_it():
    result = rewrite(marked("{Maria:a} came. {She:a=0.99} left."))
    assert result.edits == (
        Edit(12, 15, 12, 17, "She", "Maria", mention=1, entity=0, antecedent=0, score=0.99),
    )
    assert [result.to_new(offset) for offset in (0, 12, 14, 15, 21)] == [0, 12, 12, 17, 23]
    assert [result.to_old(offset) for offset in (0, 12, 16, 17, 23)] == [0, 12, 12, 15, 21]
    with pytest.raises(InputError, match="from 0 to 21"):
        result.to_new(22)
    assert pickle.loads(pickle.dumps(result)) == result
    assert repr(result) == "Rewritten('Maria came. Maria left.', 1 edits)"


def test_a_conversation_keeps_its_turns_speakers_and_times():
    document = marked([("Ann", "Is {Maria:a} in? Is {she:a}?"), ("Bo", ""), ("Cy", "{She:a} is.")])
    timed = tuple(replace(turn, start_time=n, end_time=n + 0.5) for n, turn in enumerate(document.turns))
    result = rewrite(replace(document, turns=timed))
    assert str(result) == "Ann: Is Maria in? Is Maria?\nBo: \nCy: Maria is."
    last = json.loads(json.dumps(result.to_dict()))["turns"][2]
    assert last == {
        "speaker": "Cy",
        "start": 24,
        "end": 33,
        "text": "Maria is.",
        "start_time": 2,
        "end_time": 2.5,
    }
