import pytest

from aforesaid.text.language import looks_foreign


@pytest.mark.parametrize(
    "text",
    [
        "Marie a perdu ses clés dans le jardin et elle ne les trouve pas",
        "Maria hat ihre Schlüssel verloren und sie findet sie nicht",
        "María perdió sus llaves en el parque y no las encuentra",
        "Maria ha perso le chiavi e lei non sa che fare",
        "Мария потеряла свои ключи",
        "玛丽亚丢了她的钥匙",
    ],
)
def test_foreign(text):
    assert looks_foreign(text.split())


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Hello",
        "12 + 30 = 42 🎉",
        "Los Angeles , Las Vegas , El Paso , La Paz",
        "She said je ne sais pas and left the room with his coat",
        "Tolstoy ( Толстой ) wrote long novels",
        "Quarterly revenue rose sharply",
    ],
)
def test_not_plainly_foreign(text):
    assert not looks_foreign(text.split())
