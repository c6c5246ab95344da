"""Giving a text's people other names and, half the time, the other gender, so that neither is learnt."""

import random
from collections import defaultdict

from aforesaid.document.pronouns import person_of
from aforesaid.resolver.names import GENDER_OF
from aforesaid.rewriting.context import Context
from aforesaid.rewriting.possessives import is_possessive
from aforesaid.training.example import Example

_FEMALE = """Abena Adaeze Aisha Akiko Alejandra Amara Amina Ananya Anna Astrid Ayesha Beatriz Camille
    Carmen Chiara Chloe Daniela Deepa Divya Elena Elif Emily Esther Farah Fatima Fiona Gabriela Grace
    Hana Helen Imani Ingrid Irina Isabel Jasmine Joanna Katarzyna Keisha Khadija Lakshmi Laura Leila
    Lucia Margaret Mariam Marta Mei Naomi Natasha Ngozi Nia Niamh Olga Priya Rachel Rosa Sakura Samira
    Sarah Shirin Sofia Susan Svetlana Thandiwe Valentina Xiulan Yasmin Yoko Zainab Zoe"""
_MALE = """Abdul Ahmed Alejandro Amir Anders Andrei Arjun Bogdan Carlos Chinedu Daniel Darnell David
    Diego Dmitri Eduardo Emeka Emre Farid Francesco George Giorgos Hamza Hans Hassan Henry Hiroshi
    Ibrahim Ivan Jamal James Javier Jorge Juan Karim Kenji Kofi Kwame Lars Liam Luca Malik Marek Mateo
    Mehmet Michael Mohammed Mustafa Nikolai Olumide Pablo Patrick Pedro Pierre Rafael Rahul Rajesh Ravi
    Reza Samuel Sanjay Sipho Stefan Takeshi Tariq Thomas Tomasz Viktor Yusuf Zoltan"""
_FAMILY = """Abdi Adeyemi Ahmed Alvarez Andersson Banerjee Bianchi Chen Cohen Costa Diallo Dlamini Dubois
    Garcia Gupta Haddad Hernandez Horvat Hussain Ivanov Jackson Jensen Kamau Khan Kim Kowalski Li Mensah
    Murphy Nakamura Nguyen Novak Okafor Papadopoulos Park Patel Rahman Reyes Rossi Santos Sato Schmidt
    Sharma Silva Singh Tanaka Tran Walker Wang Williams Yilmaz Zhang"""
_NAMES = {"she": _FEMALE.split(), "he": _MALE.split(), "family": _FAMILY.split()}
_PAIRS = """he/she himself/herself man/woman men/women boy/girl boys/girls gentleman/lady gentlemen/ladies
    father/mother dad/mom daddy/mommy papa/mamma son/daughter sons/daughters brother/sister brothers/sisters
    husband/wife uncle/aunt nephew/niece grandfather/grandmother grandson/granddaughter grandpa/grandma
    boyfriend/girlfriend king/queen prince/princess emperor/empress duke/duchess widower/widow sir/madam
    mr/mrs mr./mrs. actor/actress waiter/waitress spokesman/spokeswoman chairman/chairwoman male/female
    groom/bride"""
_SHORT = 250  # words
_OTHER_GENDER = {
    **{one: other for pair in _PAIRS.split() for one, other in (pair.split("/"), pair.split("/")[::-1])},
    **{"him": "her", "hers": "his", "miss": "mr", "ms": "mr", "ms.": "mr.", "lord": "lady", "mum": "dad"},
}


def renamed(
    example: Example, forms: list[str], speakers: list[str | None], rng: random.Random
) -> tuple[list[str], list[str | None]]:
    """The words and the speakers' labels, with the same changes to both."""
    people = _people(example, forms)
    # In "Ann met Tom, and she left", only Ann's gender is known. Changing it alone would leave no clue.
    flips = rng.random() < 0.5 and (len(forms) > _SHORT or all(gender for gender, _, _ in people))
    pools = {kind: rng.sample(names, len(names)) for kind, names in _NAMES.items()}
    taken, new = set(forms), {}
    for gender, given, family in (person for person in people if person[0]):
        for name, pool in (
            (given, pools[_OTHER_GENDER[gender] if flips else gender]),
            (family, pools["family"]),
        ):
            if name and name not in new and name.lower() not in taken:
                new[name] = next((one for one in pool if one not in taken), name)
                taken.add(new[name])
    changed = [new.get(form, form) for form in (_flipped(example, forms) if flips else forms)]
    labels = [label and " ".join(new.get(part, part) for part in label.split()) for label in speakers]
    return changed, labels


def _people(example: Example, forms: list[str]) -> list[tuple[str, str | None, str | None]]:
    """For each entity with a name: "he", "she" or "", its given name and its family name."""
    wordings = defaultdict(list)
    for (first, last), entity in example.own_labels.entity.items():
        wordings[entity].append([form for form in forms[first : last + 1] if form not in (".", "'s", "’s")])
    people = []
    for mentions in wordings.values():
        genders = {person_of(words[0]) for words in mentions if len(words) == 1} & {"he", "she"}
        names = [
            words for words in mentions if words and all(w.istitle() and not person_of(w) for w in words)
        ]
        if names:
            name = max(names, key=len)
            is_titled = name[0].lower().rstrip(".") in {*GENDER_OF, *_OTHER_GENDER, "dr", "president", "the"}
            given = name[is_titled] if len(name) > 2 * is_titled else None
            people.append(
                (str(genders.pop()) if len(genders) == 1 else "", given, name[-1] if len(name) > 1 else None)
            )
    return people


def _flipped(example: Example, forms: list[str]) -> list[str]:
    context, flipped = Context(example.document), []
    for form, (start, end) in zip(forms, example.document.tokens, strict=True):
        lower = form.lower()
        other = _OTHER_GENDER.get(lower) if form != "miss" else None
        if lower == "her":
            other = "his" if is_possessive(lower, context.before(start), context.after(end), False) else "him"
        elif lower == "his":
            other = "hers" if context.after(end)[0].is_pause else "her"
        flipped.append(form if other is None else other.capitalize() if form[0].isupper() else other)
    return flipped
