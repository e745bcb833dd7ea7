"""From a pasted block to a published design that a player buys."""

from playwright.sync_api import expect

from tests.browser.test_evening import sign_up
from tests.support.pages import dialog, fill, go, press

BLOCK = """Cernícalo
Nivel 8, Tamaño 1
Precio: 9.500 Créditos
Atributos: Pilotaje 12, Matriz 9, Artillería 10
Armamento: Cañón de riel 1d8 (piloto)
Recursos: Estructura 16, Escudos 8, Blindaje 1, Combustible d8
Puestos a cubrir: piloto
"""


def test_a_pasted_block_is_published_and_bought(site, starships, person):
    admin = person()
    admin.goto(site.link("Create the first admin"))
    sign_up(admin, "root")
    admin.get_by_role("link", name="Catalogue").click()
    admin.get_by_role("link", name="Import").click()
    fill(admin, {"Or paste it here": BLOCK, "New designs arrive as": "draft"})
    press(admin, "Preview")
    expect(admin.get_by_role("status")).to_contain_text("New: 1.")
    press(admin, "Import")
    expect(admin.get_by_role("status")).to_contain_text("Imported.")

    admin.goto(f"{site.url}/catalogue/designs/cernicalo/")
    fill(admin, {"Full shields": 30})
    expect(admin.locator("#preview")).to_contain_text("usually have shields 8")
    press(admin, "Save and publish")

    iria, gm = go(starships("iria", phone=True), "Shipyard"), go(starships("gm"), "Shipyard")
    iria.get_by_role("searchbox").fill("cernicalo")
    with iria.expect_navigation():
        iria.keyboard.press("Enter")
    expect(iria.locator("article")).to_have_count(1)
    iria.get_by_role("link", name="Cernícalo").click()
    dialog(iria, "Ask to buy", {"The ship's name": "Kestrel"}, "Ask the GM", leaves=True)
    press(gm.locator("#live-orders li", has_text="Kestrel"), "Approve")
    expect(go(iria, "Ships").get_by_role("link", name="Kestrel")).to_be_visible()
