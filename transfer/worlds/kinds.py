"""Which kind of entry a folder's name, or a note's type, speaks of."""

import re

from rules.files.folding import fold
from world.models import Article

Kind = Article.Kind
# In English, Spanish and French, folded. A final s is left off.
WORDS = {
    Kind.PERSON: """person people character npc pc player cast villain creature monster adversary
        adversarie persona personaje pnj pj criatura personne personnage""",
    Kind.PLACE: """place location region city citie settlement planet station map lugar lugare
        localizacion localizacione planeta mapa lieu lieux planete carte""",
    Kind.FACTION: """faction organisation organization guild family familie faccion faccione
        organizacion organizacione familia famille""",
    Kind.QUEST: "quest mission mision misione quete",
    Kind.THING: "thing item object artifact artefact weapon armor armour objeto cosa objet chose",
    Kind.HANDOUT: "handout documento document",
    Kind.EVENT: "event evento acontecimiento evenement",
    Kind.TABLE: "table tabla",
    Kind.NOTE: "note nota journal diario session sesion sesione resource template",
}
KINDS = {word: str(kind) for kind, words in WORDS.items() for word in words.split()}


def kind_named(name: str, wholly: bool = False) -> str:
    """“02 - Minor NPCs” and “Personajes jugadores” hold people, and “Player Aids” does not."""
    words = re.findall(r"[^\W\d_]+", fold(name))
    if not words or (wholly and len(words) > 1):
        return ""
    telling = [words[-1], *(each for each in words[:1] if each.endswith(("s", "x")))]
    return next(filter(None, (KINDS.get(each.removesuffix("s")) for each in telling)), "")


def kind_of_folder(folder: str) -> str:
    """The innermost name that tells."""
    return next(filter(None, map(kind_named, reversed(folder.split("/")))), str(Kind.NOTE))
