"""What a Feature may declare, and what is said of one that is wrong."""

import importlib
import re
import sys
from dataclasses import is_dataclass
from pathlib import Path

import pytest
from django.urls import path

from tests.support.plugins import write_plugin
from world.core import Feature, Round, exports, features
from world.core.features import BrokenPlugin
from world.records.models import Page
from world.scenes.events import Posed

CHECKOUT = Path(__file__).parents[2]
DOC = (CHECKOUT / "docs/developers/plugins.md").read_text()


def command(**attributes):
    from commands.base import Command

    return type("Odd", (Command,), attributes)


def check(*plugins):
    from server.game import feature_checks

    feature_checks.check([*features.installed(), *plugins])


def test_our_own_features_pass_the_checks(engine):
    check(Feature(name="empty"))


def test_each_mistake_in_a_declaration_is_named(engine, tmp_path):
    from world.core import rule_systems

    async def waits(event): ...

    def pages(name, text):
        (folder := tmp_path / name).mkdir()
        (folder / f"{name}.md").write_text(text)
        return folder

    mistakes = {
        "command `pose` is already taken by the feature scenes": {
            "commands": [command(key="pose")]
        },
        "command `emote` is already taken": {"commands": [command(key="odd", aliases=["emote"])]},
        "in `commands`, is not a Command class": {"commands": [command(key="odd")()]},
        "`commands` must be a list": {"commands": command(key="odd")},
        "panel `Map` is already taken by the feature dreams": {"panels": {"Map": len}},
        "signal `read` is already taken": {"signals": {"READ": lambda session, json: None}},
        "rule system `furre` is already taken": {"rule_systems": [rule_systems.named("furre")]},
        "'Posed', in `listeners`, is not a class of event": {"listeners": {"Posed": len}},
        "Posed needs a plain function of one argument": {"listeners": {Posed: lambda: None}},
        "in `listeners`, Posed needs": {"listeners": {Posed: [len]}},
        "Posed needs a plain function": {"listeners": {Posed: waits}},
        "is not a Round of whole seconds": {"rounds": [Round(0, lambda: None)]},
        "address `help/` is already taken": {"urls": [path("help/", len)]},
        "address `play/` is already taken by the Portal": {"urls": [path("play/", len)]},
        "help page `pose` is already taken": {"help": pages("pose", "# pose\n\nAgain.")},
        "bare.md must begin with a heading": {"help": pages("bare", "Words.")},
        "cannot show a Markdown blockquote": {"help": pages("quoted", "# quoted\n\n> Said.")},
        "`help` must be the Path of a folder": {"help": tmp_path / "absent"},
        "guide lore has no page": {"guides": ["lore"]},
        "is not a model and the name of one of its fields": {"own_rows": [(Page, "nobody")]},
        "`erase` must be a plain function": {"erase": lambda: None},
    }
    for cause, declared in mistakes.items():
        with pytest.raises(BrokenPlugin, match=f"^The plugin odd is broken: .*{re.escape(cause)}"):
            check(Feature(name="odd", **declared))


UNLOADABLE = {
    "odd.feature:FEATURE is of the type dict, and not a Feature": "FEATURE = {}",
    "has no attribute 'FEATURE'": "",
    "SyntaxError": "def",
    "SystemExit: 3": "raise SystemExit(3)",
    "unexpected keyword argument 'comands'": "FEATURE = Feature(name='odd', comands=[])",
    "is named 'scenes', and so is another": "FEATURE = Feature(name='scenes')",
}


@pytest.mark.parametrize("cause", UNLOADABLE)
def test_a_plugin_that_gives_no_feature_of_its_own_is_named(engine, tmp_path, monkeypatch, cause):
    write_plugin(
        tmp_path, "odd", {"feature.py": f"from world.core import Feature\n{UNLOADABLE[cause]}"}
    )
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(BrokenPlugin, match=f"^The plugin odd is broken: .*{re.escape(cause)}"):
        features.installed.__wrapped__()
    for name in ("odd", "odd.feature"):
        sys.modules.pop(name, None)


def test_a_table_that_names_players_must_be_exported_and_erased(engine, monkeypatch):
    from server import plugin_apps
    from server.game import feature_checks

    # Our own tables stand in for a plugin's.
    app = plugin_apps.App("odd", "world.records", CHECKOUT / "world/records")
    monkeypatch.setattr(plugin_apps, "installed", lambda: [app])

    def check_declaring(**declared):
        feature = Feature(name="odd", **declared)
        monkeypatch.setattr(feature_checks, "_features_of", lambda app: [feature])
        check()

    with pytest.raises(BrokenPlugin, match="needs `export`"):
        check_declaring(erase=len)
    with pytest.raises(BrokenPlugin, match="needs `own_rows`"):
        check_declaring(export=len, own_rows=[(Page, "sender")])
    check_declaring(export=len, erase=len)


def test_no_feature_can_replace_what_another_exports(mira, monkeypatch):
    ours, record = features.installed(), mira.session.character.record

    def export_with(name, content):
        added = Feature(name="odd", export=lambda _: [(name, content)])
        monkeypatch.setattr(features, "installed", lambda: (*ours, added))
        return exports.of_character(record)[name]

    merged = export_with("character.json", {"luck": 3})
    assert (merged["name"], merged["luck"]) == ("Mira", 3)
    for name, content in (("character.json", {"name": "Other"}), ("posts.jsonl", [])):
        with pytest.raises(TypeError, match=name):
            export_with(name, content)


def test_help_takes_a_new_category_and_a_command_with_no_page(mira, monkeypatch):
    from commands import help

    ours = help.offered(mira.session)
    added = {
        "juggle": command(key="juggle", help_category="Circus", __doc__="Keeps three up.")(),
        "tumble": command(key="tumble", help_category="Circus")(),
    }
    monkeypatch.setattr(help, "offered", lambda session: ours | added)
    assert re.search(r"Circus: +juggle, tumble\n *Guides:", mira.do("commands"))
    assert mira.do("help juggle") == "== juggle ==\nKeeps three up."
    assert mira.do("help tumble") == "== tumble ==\nThere is no more help on this command."


def listed_under(heading):
    """Each row of the doc's table is a module, and names in it."""
    section = DOC.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    rows = (re.findall(r"`([\w.]+)`", row) for row in re.findall(r"(?m)^\| `.*", section))
    return {(module, name) for module, *names in rows for name in names}


def test_every_stable_name_can_be_imported(engine):
    stable = listed_under("Stable names")
    assert len(stable) > 40
    for module, name in stable:
        assert hasattr(importlib.import_module(module), name), (module, name)


def test_the_doc_lists_every_event_and_field(engine):
    modules = [f"world.{file.parent.name}.events" for file in CHECKOUT.glob("world/*/events.py")]
    assert listed_under("Events") == {
        (module, name)
        for module in modules
        for name, found in vars(importlib.import_module(module)).items()
        if is_dataclass(found) and found.__module__ == module and name != "Manner"
    }
    assert [name for name in Feature.__dataclass_fields__ if f"`{name}`" not in DOC] == []


def test_the_example_uses_only_stable_names(engine):
    promised = listed_under("Stable names") | listed_under("Events")
    modules = {module for module, _ in promised}
    source = "".join(file.read_text() for file in CHECKOUT.glob("examples/fortunes/fortunes/*.py"))
    for module, names in re.findall(r"from ((?:world|commands|web)\S*) import (.*)", source):
        for name in names.split(", "):
            if (inner := f"{module}.{name}") in modules:
                used = {(inner, one) for one in re.findall(rf"\b{name}\.(\w+)", source)}
            else:
                used = {(module, name)}
            assert used <= promised
