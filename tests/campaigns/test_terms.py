"""A term explains itself."""

from rules.core.text import _
from tests.support.table import HTMX, TINY, Table, text_of


def test_in_a_fight_a_term_has_only_the_meaning_that_its_rules_give_it(db):
    table = Table(rulesets=(TINY, "simulacres"))

    def meanings(**asked):
        query = {"term": _("Speed").key} | asked
        reply = table.client("iria").get(table.url("terms"), query, headers=HTMX)
        return [name for name in ("Tiny D6", "SimulacreS") if name in text_of(reply.text)]

    assert meanings() == ["Tiny D6", "SimulacreS"]
    assert meanings(ruleset="simulacres") == ["SimulacreS"]
    assert meanings(ruleset="mini-six") == ["Tiny D6", "SimulacreS"]
