"""Telling "her keys" from "thank her", and spelling the possessive of a name."""

from collections.abc import Sequence

from aforesaid.document.phrase import word_set
from aforesaid.rewriting.context import Word
from aforesaid.rewriting.lexicon import FUNCTION_WORDS, PAST_ONLY, is_adverb, looks_plural

_ALWAYS = word_set("my mine your yours his hers its our ours their theirs")
_GIVING = word_set(
    """give gives gave given giving send sends sent sending offer offers offered offering hand handed bring
    brings brought buy bought show shows showed shown teach teaches taught owe owes owed lend lent pay paid
    wish wished promise promised tell tells told telling ask asks asked cost grant granted deny denied award
    awarded"""
)
_GIFTS = word_set(
    """money flowers advice food water tea coffee directions instructions permission access time credit luck
    hope feedback information questions stories lies news gifts presents lessons trouble something good more
    less one two three four five six ten twenty several many goodbye goodnight"""
)
_NAMING = word_set("call calls called calling name names named nicknamed")
_APPOINTING = word_set("make makes made elect elects elected appoint appoints appointed named crowned voted")
_OFFICES = word_set("captain chair chairwoman ceo director head leader manager mayor partner president queen")
_PARENTS = word_set("mum mom mother dad father")
_CAUSING = word_set(
    """make makes made making let lets letting help helps helped helping see sees saw seen hear hears heard
    watch watches watched have has had keep keeps kept keeping find finds found leave leaves left leaving
    get gets got want wants wanted consider considered call calls called drive drove driving set"""
)
_COMPLEMENTS = word_set(
    """go know see do come get take make say tell feel think find leave stay sing cry laugh speak talk
    understand learn keep finish choose decide write read sit stand wait try use win carry move pack prepare
    become believe realize realise remember forget fix build open eat sleep run walk fall pass enter look
    seem waiting crying laughing singing talking sitting standing lying walking running going coming
    doing"""
)
_STATES = word_set(
    """happy sad angry nervous safe busy warm free mad crazy proud sick ill dead alive awake asleep famous
    rich guilty responsible informed uncomfortable comfortable calm quiet attractive beautiful ready able
    unable hostage captive company"""
)
_MOVING = word_set(
    """call calls called ring rang text texted write wrote pay paid bring brings brought take takes took
    taking drive drove driven walk walked send sent want wants wanted get got welcome welcomed follow
    followed kiss kissed love loved hold held win won invite invited see saw know knew treat treated let
    make made"""
)
_DIRECTIONS = word_set("back home forward well upstairs downstairs first best right straight")
_TIMES = word_set(
    "time day night morning afternoon evening week weekend month year summer winter spring autumn"
)


def is_possessive(form: str, before: Sequence[Word], after: Sequence[Word], begins_mention: bool) -> bool:
    """`begins_mention` says whether a longer mention starts with this pronoun, as "her keys" does."""
    if form != "her":
        return form in _ALWAYS
    verb, (first, second, third) = before[0].form, after[:3]
    if first.form in ("and", "or", ",", "") or _is_first_object(verb, first, second):
        return False
    if begins_mention or first.form == "own":
        return True
    if first.is_pause:  # an opening quotation mark or a currency sign may begin what she has
        return first.form in ('"', "“", "$", "£", "€") and first.end == second.start and not second.is_pause
    ends_there = second.is_pause or second.form in FUNCTION_WORDS
    if first.form == "will":
        return ends_there
    if first.form in FUNCTION_WORDS or first.form in PAST_ONLY - {"rose", "saw", "bit"}:
        return False
    if is_adverb(first.form) or first.form in ("very", "much", "most", "more", "less", "all", "both"):
        return not ends_there and second.form not in ("much", "well", "often")  # "her newly built house"
    if first.form in ("every", "last", "next", "one") and second.form in _TIMES:
        return (
            verb in FUNCTION_WORDS - {"with", "to", "from"}
            or before[0].is_pause
            or third.form in ("in", "of")
        )
    if verb in ("tell", "tells", "told", "telling") and first.capitalised:
        return False
    if verb in _MOVING and first.form in _DIRECTIONS:
        return not (ends_there or second.form in _DIRECTIONS or second.form in ("last", "next"))
    if verb in _CAUSING and (first.form in _COMPLEMENTS or (first.form in _STATES and ends_there)):
        return False
    return not (verb in _GIVING and (first.form in _GIFTS or first.form.isdigit()) and second.form != "to")


def _is_first_object(verb: str, first: Word, second: Word) -> bool:
    """ "Wish her luck", "make her captain" and "call her Annie", where models often see one noun phrase."""
    if verb in _GIVING and first.form in _GIFTS:
        return second.is_pause
    is_name = verb in _NAMING and first.capitalised and first.form not in _PARENTS
    is_office = verb in _APPOINTING and first.form in _OFFICES
    return (is_name or is_office) and (second.is_pause or second.form in FUNCTION_WORDS)


def possessive_of(name: str, person: str | None, apostrophe: str) -> str:
    """A bare apostrophe follows a plural in -s only: "the tenants'", but "James's" and "the children's"."""
    *rest, last = name.split()
    if last.islower() and ("of" in rest or person not in ("he", "she", "i", "you")):
        plural = True
    elif person in ("they", "we"):
        plural = "and" not in rest or rest[-1] == "the"  # "Ann and James" is plural, but not by its -s
    else:
        plural = person == "it" and bool(rest)  # "the United States"
    return name + apostrophe + ("" if plural and last.endswith("s") and looks_plural(last) else "s")
