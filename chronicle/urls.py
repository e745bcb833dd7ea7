from django.urls import path

from chronicle.views import notes, reading, scenes

urlpatterns = [
    path("search/", reading.search, name="search"),
    path("copy/<slug:uid>/", reading.copy_out, name="copy_out"),
    path("parts/new/<slug:kind>/", scenes.begin, name="begin_part"),
    path("parts/<slug:uid>/", scenes.change, name="change_part"),
    path("parts/<slug:uid>/remove/", scenes.remove, name="remove_part"),
    path("scenes/<slug:uid>/", scenes.scene_page, name="scene"),
    path("scenes/<slug:uid>/post/", scenes.write, name="write_post"),
    path("posts/<slug:uid>/", scenes.edit, name="edit_post"),
    path("posts/<slug:uid>/delete/", scenes.delete, name="delete_post"),
    path("notes/new/", notes.write, name="new_note"),
    path("notes/<slug:uid>/", notes.page, name="note"),
    path("notes/<slug:uid>/edit/", notes.write, name="edit_note"),
    path("notes/<slug:uid>/reveal/", notes.reveal, name="reveal_note"),
    path("notes/<slug:uid>/remove/", notes.remove, name="remove_note"),
]
