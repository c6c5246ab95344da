import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from marked import marked

from aforesaid.document import Builder, Document
from aforesaid.errors import AforesaidWarning, InputError
from aforesaid.formats import read
from aforesaid.rewriting import rewrite


def cases(table: str):
    """Each line is "marked text => expected ending of the rewritten text"."""
    rows = [line.strip().replace("¶", "\n").split(" => ") for line in table.strip().split("\n")]
    return pytest.mark.parametrize(("text", "ending"), rows)


def check(text: str, ending: str, **options) -> None:
    assert rewrite(marked(text), **options).text[-len(ending) :] == ending


@cases("""
    {Ann:a} left. {Her:a} coat stayed. => Ann's coat stayed.
    {James:a} left with {his:a} dog. => with James's dog.
    {The boss:a} left with {her:a} dog. => with the boss's dog.
    {The nurses:a} want {their:a} pay. => want the nurses' pay.
    {The children:a} want {their:a} tea. => want the children's tea.
    {Ann and James:a} sold {their:a} flat. => sold Ann and James's flat.
    {The Smiths:a} sold {their:a} flat. => sold the Smiths' flat.
    {The United States:a} sent {its:a} envoy. => sent the United States' envoy.
    {One of the vets:a} lost {her:a} bag. => lost one of the vets' bag.
    {JOHN ITO:a} DENIED {HIS:a} GUILT. => DENIED JOHN ITO'S GUILT.
    {Paris:a} has {its:a} charms. => has Paris's charms.
    {Ann:a} says the blue one is {hers:a}. => is Ann's.
    {Bo:a} says the choice was {his:a}. => was Bo's.
    {Ann's:a} car broke, so {she:a} walked. => so Ann walked.
    {The twins':a} car broke, so {they:a} were late. => so the twins were late.
    {Ann:a} isn’t in, nor is {her:a} dog. => Ann’s dog.
""")
def test_possessives(text, ending):
    check(text, ending)


@pytest.mark.parametrize(
    ("clause", "possessive"),
    [
        *(
            (clause, False)
            for clause in ("I met _.", "I gave _ the keys.", "I saw _ yesterday.", "Ask _ if so.")
        ),
        *(
            (clause, False)
            for clause in ("Let _ go.", "It made _ happy.", "I gave _ flowers.", "Call _ back.")
        ),
        *((clause, False) for clause in ("I saw _ last week.", "I like _ very much.", "Treat _ kindly.")),
        *((clause, False) for clause in ("I told _ Tom left.", "I thank _ and Tom.", "I drove _ home.")),
        *((clause, False) for clause in ("We help _ find work.", "I call _ every day.", "Pick _ up.")),
        *((clause, True) for clause in ("I met _ son.", "I gave _ keys to Tom.", "I told _ mother.")),
        *((clause, True) for clause in ("I gave him _ keys.", "I hurt _ back.", "We sold _ home.")),
        *((clause, True) for clause in ("I read _ last book.", "We met _ in-laws.", "It is _ own fault.")),
        *(
            (clause, True)
            for clause in ("I saw _ newly built house.", "It was against _ will.", "Meet _ family.")
        ),
        *(
            (clause, True)
            for clause in ("I like _ *new* hat.", "I made _ happy childhood up.", "See _ London flat.")
        ),
    ],
)
def test_her_is_told_apart_by_its_neighbours(clause, possessive):
    check(
        "{Ann:a} came. " + clause.replace("_", "{her:a}"),
        clause.replace("_", "Ann's" if possessive else "Ann"),
    )


@cases("""
    {Ann:a} came. I wished {{her:a} luck:b}. => I wished Ann luck.
    {Ann:a} came. We made {{her:a} captain:b} in May. => We made Ann captain in May.
    {Ann:a} came. We made {{her:a} captain:b} angry. => We made Ann's captain angry.
    {Ann:a} came. We call {her:a} Annie. => We call Ann Annie.
    {Ann:a} came. We called {{her:a} manager:b}. => We called Ann's manager.
""")
def test_her_as_the_first_of_two_objects(text, ending):
    check(text, ending)


def test_a_mention_that_begins_with_her_settles_it():
    check("{Ann:a} came. I sent {{her:a} flowers:b} back.", "I sent Ann's flowers back.")
    check("{Ann:a} came. I saw {{her:a} and Tom:b}.", "I saw Ann and Tom.")


@cases("""
    {Ann:a} called. {She:a}'s late. => Ann is late.
    {Ann:a} called. {She:a}'s not coming. => Ann is not coming.
    {Ann:a} called. {She:a}'s already been there. => Ann has already been there.
    {Ann:a} called. {She:a}'s finished the report. => Ann has finished the report.
    {Ann:a} called. {She:a}'s loved by all. => Ann is loved by all.
    {Ann:a} called. {She:a}'s tired. => Ann is tired.
    {Ann:a} called. {She:a}'s left. => Ann's left.
    {Ann:a} called. {She:a}'d like tea. => Ann would like tea.
    {Ann:a} called. {She:a}'d never seen snow. => Ann had never seen snow.
    {Ann:a} called. {She:a}'d better hurry. => Ann had better hurry.
    {Ann:a} called. {She:a}'d've come. => Ann would've come.
    {Ann:a} called. {She:a}’ll come. => Ann will come.
    {Ann:a} called . {She:a} 's late . => Ann is late .
    {The vets:a} called. {They:a}'re late. => The vets are late.
    {Norvale:a} called. {They:a}'ve paid. => Norvale has paid.
    {Norvale:a} called. {They:a} really want it. => Norvale really wants it.
    {The firm:a} called. Don’t {they:a} know? => Doesn’t the firm know?
    {The police:a} called. {They:a} want it. => The police want it.
    {A lot of fans:a} came. {They:a} were loud. => A lot of fans were loud.
    {The Rolling Stones:a} came. {They:a} were loud. => The Rolling Stones were loud.
""")
def test_verbs(text, ending):
    check(text, ending)


@cases("""
    We saw {the mill:a}. "{It:a} is old," I said. => "The mill is old," I said.
    {The mill:a} is old, but I like {it:a}. => I like the mill.
    {A dog:a} barked. {It:a} was hungry. => The dog was hungry.
    I ate {an apple:a} and liked {it:a}. => liked the apple.
    {Two men:a} came. I fed {them:a}. => I fed the two men.
    {Farmers:a} say that {they:a} lose. => that farmers lose.
    {Musicians:a} say that {they:a} lose. => that musicians lose.
    {Italians:a} say that {they:a} lose. => that Italians lose.
    {Local farmers:a} say that {they:a} lose. => that local farmers lose.
    {French farmers:a} say that {they:a} lose. => that French farmers lose.
    {Norvale staff:a} say that we need {them:a}. => need Norvale staff.
    {Rose:a} picked a rose, and {she:a} left. => and Rose left.
    {NASA:a} says that {it:a} can. => that NASA can.
    I use {eBay:a}. {It:a} works. => eBay works.
    We saw {The Hague:a} and liked {it:a}. => liked The Hague.
    i met {susan:a}. {she:a} left => . susan left
    We thank {the Lord:a} for {His:a} mercy. => for the Lord's mercy.
    {npm:a} is slow. {It:a} hangs. => npm hangs.
    I like {milk:a}. {It:a} is cheap. => Milk is cheap.
    I saw {the mill:a}:¶¶1. {It:a} is old. => 1. The mill is old.
""")
def test_articles_and_capitals(text, ending):
    check(text, ending)


@cases("""
    {A doctor:a} came. {Dr. Ito:a} sat. {Ken Ito:a} ate. {He:a} left. => Ken Ito left.
    {Ann Lee, who runs the lab,:a} came. {She:a} left. => . Ann Lee left.
    {Ann Lee (42):a} came. {She:a} left. => . Ann Lee left.
    {**Ann** _Lee_:a} came. {She:a} left. => . Ann Lee left.
    {[Ann Lee](https://example.org/ann):a} came. {She:a} left. => . Ann Lee left.
    {The `parse` function:a} broke. Fix {it:a}. => Fix the parse function.
    {The `__init__.py` file:a} grew. Trim {it:a}. => Trim the `__init__.py` file.
    {The `List<String>` type:a} is slow. Avoid {it:a}. => Avoid the `List<String>` type.
    Run `{kubectl:a}` now. {It:a} works. => `kubectl` works.
    Run `make {build:a}` first. {It:a} compiles. => `make build` compiles.
    Open {the folder `_cache:a}` and empty {it:a}. => empty the folder `_cache`.
    {Acme Inc.:a} grew. We love {it:a}. => We love Acme Inc.
    {Ann¶Lee:a} came. {She:a} left. => . Ann Lee left.
    {Ann, Bo and Cy:a} came. {They:a} have left. => . Ann, Bo and Cy have left.
    {The University of Oslo:a} is old. I like {it:a}. => I like the University of Oslo.
    {The man who called us late last night from Rome:a} came. {He:a} left. => . The man left.
    {The man who called:a} came. {His:a} dog left. => . The man's dog left.
    I met {a woman with {her:a} dog:a}. {She:a} left. => . The woman left.
    {Bo:a} came. {{His:a} aunt:b} came. {{Her:b} dog:c} came. {It:c} left. => Bo's aunt's dog left.
    {He:a} came. {{His:a} aunt:b} came, and {she:b} left. => and his aunt left.
    "{{My:a} aunt:b} is ill," said {Ann:a}. {She:b} had flu. => Ann's aunt had flu.
    {My aunt:b} is ill. I think {she:b} has flu. => I think my aunt has flu.
""")
def test_the_best_name(text, ending):
    check(text, ending)


@pytest.mark.parametrize(
    "text",
    [
        "{Ann:a} hurt {herself:a}.",
        "{He:a} lost {his:a} way.",
        "{Every guest:a} brought {their:a} own cup.",
        "{Nobody:a} knows what {they:a} want.",
        "{She:a} is {a doctor:a}.",
        "{It:a} is {Ann:a}.",
        "{It:a} is called {the Old Mill:a}.",
        "{It:a} is hard {to say no:a}.",
        "{The build has failed again:a}. {It:a} worries me.",
        "{The mill:a} is old, isn't {it:a}?",
        "{A user:a} may leave if {he:a} or {she:a} likes.",
        "{Ann:a} ({she:a}/{her:a}) came.",
        '"{My aunt:b} is ill," he said. {She:b} had flu.',
        "{{His:a} wife:b} loves {{her:b} husband:a}.",
        "{The tool:a} runs `echo {it:a}` and ``a ` {it:a}``.",
        "{The tool:a}:\n~~~\nrun {it:a}\n~~~\n```\nrun {it:a}",
        "{The tool:a} fails: ```sh run {it:a} now ``` Why?",
        "{The tool:a}:\n\n    x = run({it:a})\n",
        "{The tool:a} is at https://example.org/?q={it:a} and [here]({it:a}), in {it:a}.md.",
        '{The tool:a} is <a title="get {it:a} now">here</a>, <code>get {it:a}</code>.',
        "{The tool:a} broke. <!-- fix\n{it:a} soon -->",
        "Where are {the keys:a}? Here {they:a} are.",
        "{They:a} run it. {Both of them:a} live here.",
        "{Ann:a} wrote to {Her:a} Majesty.",
        "{Support:a} is part of {IT:a}.",
    ],
)
def test_what_stays(text):
    document = marked(text)
    assert (rewrite(document).text, rewrite(document).edits) == (document.text, ())


def test_prose_after_code_is_rewritten():
    check(
        "{Bo:a} ran `x`, then {he:a} ran `y`.\n```\nz\n```\n{He:a} left.",
        "Bo ran `y`.\n```\nz\n```\nBo left.",
    )


def test_a_name_keeps_its_meaning_in_another_voice():
    turns = [("Ann", "{My brother:b} called {our office:c}. {He:b} is ill."), ("Bo", "Is {he:b} at {it:c}?")]
    assert [turn.text for turn in rewrite(marked(turns)).turns] == [
        "My brother called our office. My brother is ill.",
        "Is Ann's brother at it?",
    ]


@cases("""
    {I:Ann} think {I:Ann}'m late. => Ann thinks Ann is late.
    {I:Ann} don't know, {I:Ann} just try. => Ann doesn't know, Ann just tries.
    {I:Ann} went, {I:Ann} can go. => Ann went, Ann can go.
    {I:Ann} need it, so {I:Ann} watch. => Ann needs it, so Ann watches.
    {I:Ann}'ve seen {your:Bo} notes on {my:Ann} plan. => Ann has seen Bo's notes on Ann's plan.
    Are {you:Bo} there? What do {you:Bo} want? => Is Bo there? What does Bo want?
    Did {you:Bo} send it? Can {you:Bo} help {me:Ann}? => Did Bo send it? Can Bo help Ann?
    Haven't {you:Bo} seen it? Am {I:Ann} late? => Hasn't Bo seen it? Is Ann late?
    {You:Bo} were quick, and {you:Bo} have it. => Bo was quick, and Bo has it.
    {I:Ann} saw {you:Bo} leave. {I:Ann} hope {you:Bo} like it. => Ann saw Bo leave. Ann hopes Bo likes it.
    The point is {you:Bo} want it. => The point is Bo wants it.
    Tom and {I:Ann} have it. {You:Bo} and Tom have it. => Tom and Ann have it. Bo and Tom have it.
    It broke and {I:Ann} have no spare. => It broke and Ann has no spare.
    Thank {you:Bo}. It is, {you:Bo} know, fine. => Thank you. It is, you know, fine.
    Oh {my:Ann} God. {My:Ann} name is Ann. => Oh my God. My name is Ann.
    Odd. {You:Bo} know what {I:Ann} mean? => Odd. You know what I mean?
    {I:Ann} wanna go, but {I:Ann} can't, can {I:Ann}? => Ann wants to go, but Ann can't, can Ann?
    {I:Ann} hurt {myself:Ann}. => I hurt myself.
    Cy said "{I:Ann} quit". => Cy said "I quit".
""")
def test_speakers(text, ending):
    document = marked([("Bo", "Hello."), ("Ann", text)])
    assert rewrite(document, speakers=True).turns[1].text == ending
    assert rewrite(document).text == document.text


def test_roles_read_as_nouns_and_anonymous_labels_give_way_to_names():
    turns = [("user", "{I:user} need {my:user} key."), ("S1", "{I:S1} do."), ("user", "Thanks, {Bo:S1}.")]
    assert (
        rewrite(marked(turns), speakers=True).text == "The user needs the user's key.\nBo does.\nThanks, Bo."
    )


@pytest.mark.parametrize(
    "label", ["Ann Lee (she/her)", "Ann Lee | Sales", "Ann Lee - Sales", "Lee, Ann", "Ann Lee, Sales"]
)
def test_a_label_gives_only_the_name(label):
    assert rewrite(marked([(label, "{I:a} agree.")]), speakers=True).text == "Ann Lee agrees."


def test_speakers_are_found_without_grounding():
    document = marked([("Ann", "{I:a} agree."), ("Bo", "Do {you:a}?")])
    assert rewrite(document, speakers=True).text == "Ann agrees.\nDoes Ann?"


def test_plurals():
    document = marked("{Ann:a} met {Bo:b} and {a vet:v}. {They:c}'re in {their:c} car.", c="abv")
    assert rewrite(document).edits == ()
    assert rewrite(document, plurals=True).text.endswith(
        "Ann, Bo and the vet are in Ann, Bo and the vet's car."
    )
    assert rewrite(marked("{Ann:a} met {him:b}. {They:c} left.", c="ab"), plurals=True).edits == ()
    we = marked([("Ann", "{I:Ann} see."), ("Bo", "{I:Bo} know {we:c} agree.")], c="Ann Bo")
    assert rewrite(we, speakers=True, plurals=True).turns[1].text == "Bo knows Ann and Bo agree."


@cases("""
    {Norvale:a} grew. {The company:a} hired. => . Norvale hired.
    {Norvale:a} grew. We like {the firm's:a} plan. => We like Norvale's plan.
    {Norvale:a}, {the landlord:a}, grew. => Norvale, the landlord, grew.
    {The landlord:a} {Norvale:a} grew. => The landlord Norvale grew.
    {Norvale:a} is {the landlord:a}. => Norvale is the landlord.
    {A small firm:a} grew. {The firm:a} hired. => . The small firm hired.
    {A firm:a} grew. {This firm:a} hired. => . This firm hired.
    {A small shop:a} grew. {The firm:a} hired. => . The firm hired.
""")
def test_phrases(text, ending):
    check(text, ending, phrases=True)


def test_annotating():
    text = "{Maria:a} came. {She:a}'s lost {her:a} keys."
    check(text, "She's [Maria] lost her [Maria] keys.", annotate=True)


def test_the_least_score():
    document = marked("{Ann:a} came. {She:a=0.95} sat. {She:a=0.6} left.")
    assert rewrite(document, min_score=0.9).text == "Ann came. Ann sat. She left."
    assert len(rewrite(document, min_score=0).edits) == 2
    assert rewrite(marked("Before {she:a} left, {Ann:a=0.4} ate."), min_score=0.5).edits == ()
    assert rewrite(marked("{Ann:a} came. {She:a} left."), min_score=1).edits[0].score is None


def test_a_doubt_is_handed_down_until_the_name_is_said_again():
    document = marked(
        "{Ann Lee:a} came. {She:a=0.5} sat. {She:a=0.9} ate. {Lee:a=0.7} rose. {She:a=0.9} left."
    )
    assert [edit.score for edit in rewrite(document, min_score=0).edits] == [0.5, 0.45, 0.9]


def test_a_doubtful_appositive_casts_no_doubt_on_what_follows():
    (edit,) = rewrite(marked("{Ann Lee:a}, {our lawyer:a=0.4}, rang. {She:a=0.9} waits.")).edits
    assert (edit.new, edit.score) == ("Ann Lee", 0.9)


def test_a_pronoun_that_does_not_fit_its_chain_is_doubted():
    assert rewrite(marked("{Ann:a} came. {She:a=1} sat. {They:a=1} left.")).text.endswith(
        "Ann sat. They left."
    )
    assert rewrite(marked("{Sam:a} came. {They:a=1} left.")).text.endswith("Sam left.")


def test_a_speaker_is_not_taken_to_call_herself_she():
    document = marked([("Ann", "{I:Ann} think {she:Ann} left."), ("Bo", "{She:Ann} is wrong.")])
    assert rewrite(document).text == "I think she left.\nAnn is wrong."


def test_bad_arguments():
    with pytest.raises(InputError, match=r"aforesaid\.resolve"):
        rewrite("Ann left.")
    for least in (-0.1, 90, float("nan"), "0.5"):
        with pytest.raises(InputError, match="min_score"):
            rewrite(Document(text=""), min_score=least)


@pytest.mark.filterwarnings("ignore:.*has not been resolved")
def test_the_users_cases(shared):
    for line in (shared / "cases" / "user_cases.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        if "rewrite" not in case:
            continue
        builder = Builder(Document(text=case["text"]))
        # This case states no chains, since several mentions would do.
        unstated = [[["Beatrix Holm", 1], ["a marine biologist", 1], ["She", 1]]] * (case["id"] == "u24")
        for entity, chain in enumerate(case.get("same", unstated)):
            for surface, number in chain:
                found = list(re.finditer(rf"(?<!\w){re.escape(surface)}(?!\w)", case["text"]))
                builder.add_mention(entity, *found[number - 1].span())
        assert rewrite(builder.build()).text in case["rewrite"]


_WORDS = "Ann|the dog|A|she|Her|his|They|it|I|you|my|'s|’re|do|are|and|of|,|.|\"|`|(|)|*|_|\n|\r\n|é|🎉|İ|\0|"
_TURN = st.tuples(
    st.sampled_from(["Ann", "user", " ", None]), st.lists(st.sampled_from(_WORDS.split("|")), max_size=12)
)
_MENTION = st.tuples(st.integers(0, 3), st.integers(0, 40), st.sampled_from([0, 1, 1, 1, 1, 2, 4]))


@pytest.mark.filterwarnings("ignore:.*has not been resolved")
@given(
    st.lists(_TURN, min_size=1, max_size=3), st.lists(_MENTION, max_size=30), st.tuples(*[st.booleans()] * 4)
)
def test_any_annotation_leaves_the_rest_alone_and_offsets_map_both_ways(turns, mentions, switches):
    builder = Builder(plain := Document.from_turns((speaker, " ".join(words)) for speaker, words in turns))
    words = [match.span() for match in re.finditer(r"\S+", plain.text)] or [(0, 0)]
    for entity, first, length in mentions:
        chosen = words[first % len(words) :][: length or 1]
        builder.add_mention(entity, chosen[0][0], chosen[-1][1] if length else chosen[0][0])
        builder.add_part(entity, first % 4)
    document = builder.build()
    result = rewrite(
        document, **dict(zip(("speakers", "plurals", "phrases", "annotate"), switches, strict=True))
    )

    restored = result.text
    for edit in reversed(result.edits):
        assert (document.text[edit.start : edit.end], result.text[edit.new_start : edit.new_end]) == (
            edit.old,
            edit.new,
        )
        restored = restored[: edit.new_start] + edit.old + restored[edit.new_end :]
    assert restored == document.text
    assert "\n".join(turn.text for turn in result.turns) == result.text
    for offset, character in enumerate(document.text):
        if not any(edit.start <= offset < edit.end for edit in result.edits):
            assert (result.text[result.to_new(offset)], result.to_old(result.to_new(offset))) == (
                character,
                offset,
            )


def test_a_pronoun_that_is_fused_with_its_verb_stays():
    check("{Ann:a} rang, {she:a}s late", "Ann rang, shes late")


def test_we_as_one_company_takes_a_singular_verb():
    document = marked([("Ann", "{Norvale:n} grew. {We:n} make pumps, and {we:n} are glad.")])
    assert rewrite(document, speakers=True, plurals=True).text.endswith(
        "Norvale makes pumps, and Norvale is glad."
    )


def test_tildes_between_scenes_are_not_code():
    check("{Ann:a} slept.\n\n~~~\n\n{She:a} woke.", "Ann woke.")


def test_a_tag_that_never_closes_is_not_code():
    check("Use <code> tags, said {Ann:a}. {She:a} left.", "Ann left.")


def test_a_document_that_was_never_resolved_gets_a_warning(tmp_path):
    (tmp_path / "note.txt").write_text("Ann left. She was tired.")
    for document in (Document(text="Ann left. She was tired."), *read(tmp_path / "note.txt")):
        with pytest.warns(AforesaidWarning, match="has not been resolved"):
            rewrite(document)
