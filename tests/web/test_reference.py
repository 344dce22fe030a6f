from tests.support.site import Visitor
from world import help as manual


def test_every_link_in_the_help_and_rules_leads_somewhere(game):
    visitor, waiting, seen = Visitor(), ["/help/"], {"/help/"}
    while waiting:
        links = visitor.page(waiting.pop()).links
        new = {link for link in links if link.startswith(("/help/", "/rules/"))} - seen
        seen |= new
        waiting += new
    assert seen >= {f"/help/{topic}/" for topic in manual.topics()}
    assert seen >= {"/rules/furre/quick-reflexes/", "/rules/furryfaire/tower-shield/"}


def test_the_site_says_what_the_game_says(mira):
    for command, path in (
        ("rules furre Quick Reflexes", "/rules/furre/quick-reflexes/"),
        ("rules furryfaire dice", "/rules/furryfaire/dice/"),
        ("help finger", "/help/finger/"),
    ):
        _, _, body = mira.do(command).partition("\n")
        assert " ".join(body.split()) in Visitor().read(path)
