from itertools import combinations

import pytest

from rules.core.display import Chart, Figure
from ships.play.chart import lay_out


def chart(places, routes):
    return Chart(
        tuple(Figure(f"Place {n}", "") for n in range(places)),
        tuple((*each, "far") for each in routes),
    )


@pytest.mark.parametrize("places", [1, 2, 5, 24])
def test_every_name_has_room_inside_the_picture(places):
    layout = lay_out(chart(places, [(n // 2, n, n) for n in range(1, places)]))
    assert all(
        50 <= each.x <= layout.width - 50 and 30 <= each.y <= layout.height - 30
        for each in layout.spots
    )
    assert all(
        abs(a.x - b.x) >= 105 or abs(a.y - b.y) >= 60 for a, b in combinations(layout.spots, 2)
    )


def test_a_longer_route_is_drawn_longer():
    short, long = (
        abs(complex(leg.start.x - leg.end.x, leg.start.y - leg.end.y))
        for leg in lay_out(chart(3, [(0, 1, 5), (0, 2, 900)])).legs
    )
    assert short < long


@pytest.mark.parametrize("places", [4, 7])
def test_no_distance_is_written_over_another_label(places):
    every = list(combinations(range(places), 2))
    routes = tuple((a, b, a + b, "12,000 AU") for a, b in every)
    layout = lay_out(Chart(tuple(Figure("The Jumpgate", "") for _ in range(places)), routes))
    # The middles of labels that are at most 84 wide and 14 tall, and for distances 62 wide.
    names = [(each.x, each.y - 19, 42) for each in layout.spots]
    lengths = [(each.x, each.y, 31) for each in layout.legs if each.label]
    assert len(layout.legs) == len(every)
    assert len(lengths) >= places
    assert all(
        abs(a[0] - b[0]) >= a[2] + b[2] or abs(a[1] - b[1]) >= 14
        for a, b in combinations(names + lengths, 2)
    )
