from django.urls import include, path

from campaigns.views import characters, home, house_rules, log, overview, settings, sheets, talk

in_campaign = [
    path("", overview.overview, name="overview"),
    path("settings/", settings.settings, name="settings"),
    path("settings/edit/", settings.edit_settings, name="edit_settings"),
    path("house-rules/", house_rules.page, name="rules"),
    path("house-rules/<slug:key>/", house_rules.change, name="house_rules"),
    path("invitations/new/", settings.invite, name="invite"),
    path("invitations/<slug:uid>/", settings.invitation, name="invitation"),
    path("invitations/<slug:uid>/revoke/", settings.revoke, name="revoke"),
    path("members/<slug:uid>/remove/", settings.remove_member, name="remove_member"),
    path("counters/new/", settings.add_counter, name="add_counter"),
    path("counters/<slug:uid>/remove/", settings.remove_counter, name="remove_counter"),
    path("crew/", characters.crew, name="crew"),
    path("crew/new/", characters.new_character, name="new_character"),
    path("crew/<slug:uid>/", characters.character, name="character"),
    path("crew/<slug:uid>/edit/", characters.edit_character, name="edit_character"),
    path("crew/<slug:uid>/claim/", characters.claim, name="claim"),
    path("crew/<slug:uid>/remove/", characters.remove_character, name="remove_character"),
    path("crew/<slug:uid>/roll/", characters.roll_check, name="roll_check"),
    path("sheets/<slug:uid>/notes/", sheets.notes, name="notes"),
    path("sheets/<slug:uid>/items/new/", sheets.add_item, name="add_item"),
    path("sheets/<slug:uid>/items/<slug:item>/", sheets.change_item, name="change_item"),
    path("sheets/<slug:uid>/counters/<slug:counter>/", sheets.count, name="count"),
    path("sheets/<slug:uid>/picture/", sheets.change_picture, name="change_picture"),
    path("pictures/<slug:uid>/", sheets.picture, name="picture"),
    path("speak/", talk.speak, name="speak"),
    path("checks/new/", talk.ask, name="ask"),
    path("checks/<slug:uid>/answer/", talk.answer, name="answer"),
    path("checks/<slug:uid>/faces/", talk.answer_with_faces, name="answer_with_faces"),
    path("checks/<slug:uid>/withdraw/", talk.withdraw, name="withdraw_check"),
    path("chronicle/", log.chronicle, name="chronicle"),
    path("chronicle/<slug:uid>/undo/", log.undo_entry, name="undo"),
    path("treasury/", log.ledger, name="treasury"),
    path("treasury/adjust/", log.adjust_treasury, name="adjust_treasury"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("campaigns/new/", home.new_campaign, name="new_campaign"),
    path("join/<slug:token>/", home.join, name="join"),
    path("c/<slug:slug>/", include(in_campaign)),
]
