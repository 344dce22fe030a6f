import pytest

from tests.support.site import Document, Visitor
from world.core import rule_systems
from world.records.models import SheetRecord

GOLDWYN, FAIRE = "/sheets/mira/goldwyn/", "/sheets/mira/faire/"
LEGAL = {"type": "canine", "PHYS": "11", "DEFT": "12", "INTL": "10", "WILL": "9"}


@pytest.fixture
def browser(mira):
    """Mira has accepted both Charters, and stands under neither."""
    mira.do("goto Goldwyn", "yes", "goto Faire", "yes", "home")
    return Visitor("Mira")


def form_at(browser, path):
    page = browser.page(path)
    hidden = {one["name"]: one["value"] for _, one in page.tags if one.get("name") == "was"}
    return page.fields | hidden


def fill_in(browser, path, do="save", **changes):
    """Sends the whole form, as a browser does."""
    changes = {name.replace("_", "-", 1): value for name, value in changes.items()}
    return browser.submit(path, **form_at(browser, path) | changes | {"do": do})


def stored(name):
    return SheetRecord.objects.get(character__name=name).data


def test_a_furre_sheet_comes_out_as_by_the_commands(browser, tobias):
    shown = fill_in(browser, GOLDWYN, **LEGAL | {"WILL": "8"}, trait_hardy="on")
    assert "Attribute points 1 of 10 left" in shown
    assert "Spend 1 more point on Attributes. Pay for your Advantages" in shown
    fill_in(browser, GOLDWYN, WILL="9", trait_hardy="", house="kosani", trait_wanted="on")
    fill_in(browser, GOLDWYN, house="", skill_blades="vocation", skill_erish="hobby")
    assert "A Sword, in hand" in fill_in(browser, GOLDWYN, "buy", ware="Sword")
    assert "Melee Defense" in fill_in(browser, GOLDWYN, "finish")
    tobias.do("goto Goldwyn", "yes", "sheet type Canine", "sheet stats 11 12 10 9")
    tobias.do("sheet take Wanted", "sheet skill Blades=vocation, Erish=hobby")
    tobias.do("buy Sword", "wield Sword", "sheet done")
    assert stored("Mira") == stored("Tobias")
    assert stored("Mira")["is_finished"]


def test_a_furryfaire_sheet_comes_out_as_by_the_commands(browser, tobias):
    ranks = {"blades": "5", "dodge": "3", "endurance": "2", "athletics": "1", "awareness": "1"}
    skills = {f"skill_{name}": rank for name, rank in ranks.items()}
    # Physical 4 costs 5 x 4, and Blades 5 costs 2 x 5.
    assert "70 of 100 left" in fill_in(browser, FAIRE, Physical="4", Mental="2", size="1", **skills)
    fill_in(browser, FAIRE, "finish")
    tobias.do("goto Faire", "yes", "sheet stats Physical=4 Mental=2", "sheet size 1")
    tobias.do(*(f"sheet skill {name}={rank}" for name, rank in ranks.items()), "sheet done")
    assert stored("Mira") == stored("Tobias")
    assert stored("Mira")["is_finished"]


@pytest.mark.parametrize("rules", ["furre", "furryfaire"])
def test_every_choice_offered_is_a_step_that_makes_that_choice(rules):
    system, options = rule_systems.named(rules), {"bugge": "yes", "skills": "Sailing"}
    blank = system.sheets.blank(options)
    form = system.form(blank, options)
    for field in form.fields():
        value = next(one for one in reversed(field.options) if one != field.value)
        (step,) = form.steps({field.key: value})
        after = system.form(system.sheets.edit(blank, step, options).sheet, options)
        assert {one.key: one.value for one in after.fields()}[field.key] == value


def test_a_refused_form_changes_nothing_and_keeps_what_was_chosen(browser):
    sent = LEGAL | {"trait-strong": "on", "trait-weak": "on"}
    page = Document(browser.post(GOLDWYN, **sent).text)
    assert "Nothing was saved. Strong and Weak do not go together." in page.text
    assert page.fields.items() >= sent.items()
    assert "not one of the choices for Type" in browser.submit(GOLDWYN, type="bugge")
    assert "cannot afford" in browser.submit(GOLDWYN, do="buy", ware="99 Swords")
    assert not SheetRecord.objects.exists()


def test_an_illegal_sheet_is_saved_but_not_finished(browser):
    shown = fill_in(browser, GOLDWYN, "finish", **LEGAL | {"WILL": "12"})
    assert "not ready. You have spent 13 Attribute points" in shown
    assert not stored("Mira")["is_finished"]
    fill_in(browser, GOLDWYN, "restart")
    assert stored("Mira")["type"] is None


def test_a_finished_sheet_cannot_be_remade(browser, mira):
    mira.drop()
    assert "Hit points" in browser.submit(GOLDWYN, do="ready-made Archer")
    before = stored("Mira")
    for action in ("restart", "ready-made Guard", "buy", "save"):
        assert "Your sheet is finished." in browser.submit(GOLDWYN, do=action, ware="Sword")
    assert stored("Mira") == before


def test_the_charter_holds_here_as_in_the_game(browser, keeper, mira, wren):
    assert Visitor("Wren").status("/sheets/wren/goldwyn/") == 404
    keeper.do("group set Goldwyn approval=yes")
    assert "First accept the Charter" in fill_in(browser, GOLDWYN, **LEGAL)
    mira.do("group join Goldwyn", "yes")
    assert "waiting for a GM's approval" in fill_in(browser, GOLDWYN, "finish", **LEGAL)
    assert "A new sheet from Mira" in keeper.heard()
    assert "with the GMs" in browser.submit(GOLDWYN, do="restart")
    assert not stored("Mira")["is_finished"]


def test_no_child_is_made_in_an_adult_group(configure, mira):
    configure(adult_groups=True)
    mira.do("adult me", "adult character", "group new Velvet=adult", "group set Velvet rules=furre")
    shown = fill_in(Visitor("Mira"), "/sheets/mira/velvet/", trait_age_kid="on")
    assert "No character in an Adult Group is a child." in shown


def test_a_stale_page_keeps_newer_choices(browser, mira):
    stale = form_at(browser, GOLDWYN)
    mira.do("goto Goldwyn", "sheet stats PHYS=12", "sheet take Hardy")
    browser.submit(GOLDWYN, **stale | {"DEFT": "11", "do": "save"})
    now = browser.page(GOLDWYN).fields
    assert (now["PHYS"], now["DEFT"], now["trait-hardy"]) == ("12", "11", "on")


def test_gear_comes_with_its_warnings_and_puts_nothing_else_away(browser):
    fill_in(browser, GOLDWYN, "buy", ware="Sword", **LEGAL, trait_wealthy="on")
    shown = fill_in(browser, GOLDWYN, "buy", ware="Longbow")
    assert "A Sword, in hand" in shown
    assert "You have nothing to shoot." in shown


def test_selling_makes_room_to_give_up_wealth(browser):
    fill_in(browser, GOLDWYN, "buy", ware="6 Swords", **LEGAL, trait_wealthy="on")
    assert "First sell something." in fill_in(browser, GOLDWYN, trait_wealthy="")
    # Six cost 750, and without Wealthy there are 500 coins.
    assert "That is sold, but" in fill_in(browser, GOLDWYN, "sell Sword", trait_wealthy="")
    fill_in(browser, GOLDWYN, "sell Sword", trait_wealthy="")
    assert (stored("Mira")["coins"], stored("Mira")["traits"]) == (0, [])


def test_the_form_is_sent_without_a_fragment_so_that_a_refusal_is_in_view(browser):
    forms = [one for _, one in browser.page(GOLDWYN).tags if one.get("class") == "builder"]
    assert [form["action"] for form in forms] == [GOLDWYN]


def test_work_is_not_replaced_without_asking(browser):
    fill_in(browser, GOLDWYN, **LEGAL)
    before = stored("Mira")
    assert "Clear every choice?" in fill_in(browser, GOLDWYN, "ask restart")
    assert "Take the ready-made Guard?" in fill_in(browser, GOLDWYN, "ask ready-made Guard")
    assert stored("Mira") == before


def test_the_sheet_panel_links_to_the_builder(browser, mira):
    mira.subscribe().do("goto Goldwyn")
    assert mira.panels["Sheet"].builder == GOLDWYN
    mira.do("sheet pregen")
    assert not mira.panels["Sheet"].builder
