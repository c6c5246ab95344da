from annotated import marked

from aforesaid.scoring.breakdown import breakdown


def test_mentions_by_kind():
    key = marked("[a Ann] fed [b the old dog] . / [a She] left home")
    response = marked("[a Ann] fed the [b old dog] . / She left [c home]")
    assert breakdown([key], [response]).mentions == {
        ("name", "found"): 1,
        ("noun phrase", "wrong_boundaries"): 1,
        ("pronoun", "missed"): 1,
        ("noun phrase", "spurious"): 1,
    }


def test_links_by_kind_and_distance():
    key = marked("[a Ann] lost [a her] hat to [b Bo] / [b He] ran / so / [a Ann] saw [c a cat]")
    response = marked("[a Ann] lost [a her] hat to [b Bo] / [a He] ran / so / [d Ann] saw [b a cat]")
    result = breakdown([key], [response])
    assert result.links_by_kind == {
        ("pronoun", "right"): 1,
        ("pronoun", "wrong"): 1,
        ("name", "missed"): 1,
        ("noun phrase", "spurious"): 1,
    }
    assert result.links_by_distance == {
        ("same sentence", "right"): 1,
        ("1 sentence", "wrong"): 1,
        ("2-5 sentences", "missed"): 1,
    }
