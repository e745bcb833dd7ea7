from django.urls import path

from game_sessions.views import evenings, plans

urlpatterns = [
    path("", evenings.page, name="sessions"),
    path("new/", evenings.plan, name="plan_session"),
    path("earlier/", evenings.record, name="record_session"),
    path("drawer/", plans.drawer, name="plan_drawer"),
    path("boxes/<slug:uid>/", plans.edit, name="edit_box"),
    path("boxes/<slug:uid>/remove/", plans.remove, name="remove_box"),
    path("boxes/<slug:uid>/up/", plans.move_up, name="raise_box"),
    path("boxes/<slug:uid>/tick/", plans.tick, name="tick_box"),
    path("boxes/<slug:uid>/press/", plans.press, name="press_box"),
    path("<slug:uid>/", evenings.page, name="session"),
    path("<slug:uid>/edit/", evenings.change, name="change_session"),
    path("<slug:uid>/remove/", evenings.remove, name="remove_session"),
    path("<slug:uid>/dates/", evenings.offer, name="offer_dates"),
    path("<slug:uid>/date/", evenings.set_date, name="set_date"),
    path("<slug:uid>/dates/<int:timestamp>/choose/", evenings.choose, name="choose_date"),
    path("<slug:uid>/dates/<int:timestamp>/answer/", evenings.answer, name="answer_date"),
    path("<slug:uid>/plan/", plans.add, name="add_to_plan"),
    path("<slug:uid>/parcel/", plans.add_parcel, name="add_parcel"),
    path("<slug:uid>/open/", evenings.begin, name="open_session"),
    path("<slug:uid>/close/", evenings.close, name="close_session"),
    path("<slug:uid>/recap/", evenings.recap, name="write_recap"),
]
