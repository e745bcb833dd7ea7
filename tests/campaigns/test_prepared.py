import pytest
from django.utils import translation

from campaigns.fragments import fragment
from campaigns.models import Campaign, Character, Member
from campaigns.prepared import prepared


@prepared
def named(campaign, names, gm):
    return Member.of(campaign).filter(name__in=names, role="gm" if gm else "player")


def test_a_prepared_query_answers_for_the_arguments_of_each_call(table):
    def found(*arguments):
        return [each.name for each in named(*arguments)]

    assert found(table.campaign, ["iria", "gm"], False) == ["iria"]
    assert found(table.campaign, ["okoro", "iria"], False) == ["iria", "okoro"]
    assert found(table.campaign, ["iria", "gm"], True) == ["gm"]
    assert found(table.campaign, ["'; --", "%"], False) == []
    assert found(table.campaign, [], False) == []
    assert found(Campaign(pk=table.campaign.pk + 1), ["iria", "gm"], False) == []


def test_it_sees_rows_as_they_are_now(table):
    assert Character.of_the_party(table.campaign) == []
    uid = table.character("iria", "Iria")
    assert [each.uid for each in Character.of_the_party(table.campaign)] == [uid]


def test_a_query_that_would_go_stale_fails_at_once(table):
    with pytest.raises(TypeError, match="as it is"):
        prepared(lambda name: Member.objects.filter(name__startswith=name))("ir")
    with pytest.raises(Campaign.DoesNotExist):
        prepared(lambda campaign: Member.objects.filter(name=campaign.name))(table.campaign)


def test_a_fragment_follows_its_values_and_language_and_takes_no_row(table):
    def balance(credits):
        return fragment("campaigns/panels.html#credits", campaign={"slug": "a"}, balance=credits)

    assert "7,000 cr" in balance(7000)
    assert "8,000 cr" in balance(8000)
    with translation.override("es"):
        assert "7,000" not in balance(7000)
    with pytest.raises(TypeError):
        fragment("campaigns/panels.html#credits", campaign=table.campaign)
