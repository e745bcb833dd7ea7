from django.urls import include, path

from ships.views import catalogue, fleet, own_designs, shipyard, trade

in_campaign = [
    path("shipyard/", shipyard.showroom, name="shipyard"),
    path("shipyard/compare/", shipyard.compare, name="compare"),
    path("shipyard/<slug:design>/details/", shipyard.details, name="design_details"),
    path("shipyard/<slug:design>/terms/", own_designs.terms, name="design_terms"),
    path("shipyard/<slug:design>/clone/", own_designs.clone, name="clone_own_design"),
    path("shipyard/<slug:design>/pictures/<slug:key>/", shipyard.picture, name="design_picture"),
    path("designs/new/<slug:ruleset>/", own_designs.new, name="new_own_design"),
    path("designs/<slug:uid>/", own_designs.edit, name="edit_own_design"),
    path("designs/<slug:uid>/remove/", own_designs.remove, name="remove_own_design"),
    path("designs/<slug:uid>/offer/", own_designs.offer, name="offer_design"),
    path("shipyard/<slug:design>/ask/", shipyard.ask_to_buy, name="ask_to_buy"),
    path("shipyard/<slug:design>/buy/", shipyard.buy, name="buy"),
    path("orders/<slug:uid>/approve/", shipyard.approve, name="approve"),
    path("orders/<slug:uid>/decline/", shipyard.decline, name="decline"),
    path("fleet/", fleet.fleet_page, name="fleet"),
    path("fleet/enter/", fleet.enter, name="enter_ship"),
    path("fleet/<slug:uid>/", fleet.ship_page, name="ship"),
    path("fleet/<slug:uid>/edit/", fleet.edit_ship, name="edit_ship"),
    path("fleet/<slug:uid>/override/", fleet.override, name="override"),
    path("fleet/<slug:uid>/posts/", fleet.assign, name="assign"),
    path("fleet/<slug:uid>/capture/", fleet.capture, name="capture"),
    path("fleet/<slug:uid>/sell/", trade.sell, name="sell_ship"),
    path("fleet/<slug:uid>/give/", trade.give, name="give_ship"),
    path("fleet/<slug:uid>/remove/", trade.remove, name="remove_ship"),
]

urlpatterns = [
    path("catalogue/", catalogue.listing, name="catalogue"),
    path("catalogue/new/<slug:ruleset>/", catalogue.new_design, name="new_design"),
    path("catalogue/designs/<slug:design>/", catalogue.edit_design, name="edit_design"),
    path("catalogue/designs/<slug:design>/status/", catalogue.set_status, name="design_status"),
    path("catalogue/designs/<slug:design>/clone/", catalogue.clone, name="clone_design"),
    path("catalogue/designs/<slug:design>/history/", catalogue.history, name="design_history"),
    path(
        "catalogue/designs/<slug:design>/revert/<int:pk>/", catalogue.revert, name="revert_design"
    ),
    path("catalogue/pictures/<slug:digest>/", catalogue.illustration, name="illustration"),
    path("art/ships/<slug:drawing>.svg", catalogue.drawing, name="silhouette"),
    path("c/<slug:slug>/", include(in_campaign)),
]
