"""The closed classes of English, and the few open ones that rewriting has to know without tags."""

from aforesaid.document.phrase import PREPOSITIONS, word_set

DETERMINERS = word_set(
    "a an the this that these those some any no another each my your his her its our their"
)
QUANTIFIERS = word_set(
    """every each no any either neither most all few nobody none nothing everybody everyone everything
    somebody someone something anybody anyone anything one who whom whoever which what whatever much more
    less"""
)
PRONOUNS = word_set(
    """i me you he him she it we us they them myself yourself himself herself itself ourselves themselves
    mine yours hers ours theirs something anything nothing everything someone anyone everyone"""
)
PARTICLES = word_set("down off out up")
CONJUNCTIONS = word_set(
    "and but or nor so yet because cause if unless although though while whereas whether once"
)
QUESTION_WORDS = word_set("what when where which who whom whose why how whatever whenever wherever")
MODALS = word_set("can cannot could may might must shall should will would ought")
AUXILIARIES = MODALS | word_set("am is are was were has have had do does did be been")
COPULAS = word_set("is was are were am 's 're 'm be been became become")
ADVERBS = word_set(
    """again ago ahead alone almost already also altogether always anymore anyway anywhere apart aside away
    enough even ever everywhere forever here indeed instead just kinda later maybe never not now often
    perhaps quite rather seldom sometimes somehow somewhere soon still then there today together tomorrow
    tonight too twice yesterday um uh"""
)
FUNCTION_WORDS = (
    DETERMINERS | PRONOUNS | PREPOSITIONS | PARTICLES | CONJUNCTIONS | QUESTION_WORDS | AUXILIARIES | ADVERBS
)

# Irregular verbs, by which of their forms are alike.
PAST_ONLY = word_set(
    """ate became began bit blew broke came chose drank drew drove fell flew forgave forgot froze gave grew
    hid knew ran rang rode rose sang sank saw shook spoke stole swam swore threw took tore went woke wore
    wrote"""
)
PAST_OR_PARTICIPLE = word_set(
    """bent bought brought built caught dealt dug fed felt fled fought found got had heard held hung kept
    laid led left lent lit lost made meant met paid said sat sent shot slept slid sold sought spent stood
    struck stuck swept taught thought told understood wept won"""
)
PARTICIPLE_ONLY = word_set(
    """beaten been begun bitten blown born broken chosen done drawn driven drunk eaten fallen flown forgiven
    forgotten frozen given gone gotten grown hidden known ridden risen seen shaken shown spoken stolen sung
    sunk sworn taken thrown torn woken worn written"""
)
BASE_OR_PARTICIPLE = word_set("become come overcome run")
UNCHANGING = word_set("bet cost cut hit hurt let put quit read set shut split spread upset")
_PRESENT_IN_ED = word_set("bleed breed embed exceed feed heed indeed need proceed red shed speed succeed wed")
_NO_ADVERBS = word_set(
    "apply comply imply multiply reply supply fly rely ally tally rally bully family belly"
)

IRREGULAR_PLURALS = word_set(
    """people men women children police folk cattle sheep deer fish mice geese feet teeth data media
    bacteria criteria phenomena alumni personnel youth poor rich elderly two three four five six both many
    several"""
)


def is_regular_past(word: str) -> bool:
    return word.endswith("ed") and word not in _PRESENT_IN_ED


def is_adverb(word: str) -> bool:
    """Whether it can stand between a subject and its verb."""
    return word in ADVERBS or (word.endswith("ly") and word not in _NO_ADVERBS)


def looks_plural(word: str) -> bool:
    word = word.lower()
    regular = word.endswith("s") and not word.endswith(("ss", "us", "is", "news"))
    return regular or word in IRREGULAR_PLURALS or word.endswith(("men", "people", "children"))
