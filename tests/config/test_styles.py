import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def text_of(pattern):
    return "".join(each.read_text() for each in ROOT.glob(pattern))


def test_progress_bars_are_styled_under_the_classes_that_they_have():
    styled = set(re.findall(r"progress\.([\w-]+)", text_of("static/css/*.css")))
    used = set(re.findall(r'<progress class="([\w-]+)"', text_of("templates/**/*.html")))
    # Any element can take a tone.
    assert styled == used - {"accent", "good", "warn", "bad"}
