import pytest

from aforesaid import AforesaidError
from aforesaid.document.pronouns import is_pronoun
from aforesaid.training import meetings
from aforesaid.training.corpora import read_examples


def test_the_marks_fit_both_spellings_of_a_meeting(shared):
    written, hasty = read_examples(shared / "corpora", "meetings", 2)
    assert "'" in written.document.text
    assert "'" not in hasty.document.text
    assert len(written.own_labels.entity) == len(hasty.own_labels.entity)
    largest = max(written.document.entities, key=lambda entity: len(entity.mentions))
    assert sum(is_pronoun(mention.text) for mention in largest.mentions) > 0.8 * len(largest.mentions)


def test_other_texts_than_those_that_were_labelled_are_refused():
    with pytest.raises(AforesaidError, match="lacks the text of meetings-ami/"):
        next(meetings.labelled([]))
