from django.urls import include, path

from transfer.views import campaigns, characters, designs, moving_in, tables, worlds

pack = "tables/<slug:owner>/<slug:key>/"
in_campaign = [
    path("export/", campaigns.export, name="export_campaign"),
    path("export/<slug:uid>/", campaigns.exporting, name="campaign_export"),
    path("crew/<slug:uid>/export/", characters.export, name="export_character"),
    path("move-in/", moving_in.page, name="move_in"),
    path("characters/import/", characters.bring_in, name="import_character"),
    path("world/import/", worlds.upload, name="import_world"),
    path("world/import/<slug:uid>/", worlds.importing, name="world_import"),
    path("world/export/", worlds.export, name="export_world"),
    path("world/export/<slug:uid>/", worlds.exported, name="world_export"),
    path("tables/", tables.page, name="tables"),
    path("tables/copy/", tables.copy, name="copy_tables"),
    path(f"{pack}import/", tables.bring_in, name="import_table"),
    path(f"{pack}export/<slug:format>/", tables.export, name="export_table"),
    path(f"{pack}house/", tables.show_house, name="show_house"),
]

urlpatterns = [
    path("campaigns/import/", campaigns.bring_in, name="import_campaign"),
    path("campaigns/import/<slug:uid>/", campaigns.importing, name="campaign_import"),
    path("catalogue/export/<slug:format>/", designs.export, name="export_designs"),
    path("catalogue/import/", designs.upload, name="import_designs"),
    path("catalogue/import/<slug:uid>/", designs.review, name="design_import"),
    path("c/<slug:slug>/", include(in_campaign)),
]
