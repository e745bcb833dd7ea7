"""The lexicon's words that the readers of posts and of stat blocks need."""

from rules.files.lexicon import words_of
from rules.games.starships_d20.state import design

PACKAGE = "rules.games.starships_d20"
WORDS = words_of(PACKAGE)
HEADERS = WORDS.headers
POSTS = {key: WORDS.choices[key] for key, _label in design.WEAPON_POSTS}
ABILITIES = {key: WORDS.choices[key] for key in design.ABILITIES if key}
