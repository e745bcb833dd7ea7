from django.urls import include, path

from own_games.views import editor, games, offers

part = "<slug:id>/parts/<slug:part>/"
in_campaign = [
    path("new/", games.new, name="new_game"),
    path("import/", games.bring_in, name="import_game"),
    path("<slug:id>/", games.page, name="own_game"),
    path("<slug:id>/export/", games.export, name="export_game"),
    path("<slug:id>/remove/", games.remove, name="remove_game"),
    path("<slug:id>/offer/", offers.from_campaign, name="offer_game"),
    path(part, editor.edit, name="edit_part"),
    path(f"{part}<slug:key>/", editor.edit, name="edit_piece"),
    path(f"{part}<slug:key>/remove/", editor.remove, name="remove_piece"),
]

urlpatterns = [
    path("games/", offers.page, name="offered_games"),
    path("games/<slug:id>/withdraw/", offers.withdraw, name="withdraw_game"),
    path("c/<slug:slug>/games/", include(in_campaign)),
]
