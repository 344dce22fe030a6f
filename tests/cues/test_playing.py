"""Each `when`, `if` and step, as a visitor meets it."""

import pytest

from world.cue_language.examples import EXAMPLES

PULL = 'when someone types "pull lever"'


def test_a_lever_works_a_door_and_its_wait_survives_a_restart(game, ada, bo, cue):
    ada.do("exit door down")
    cue("when someone enters", "close exit down", name="shut")
    bo.do("down", "up")
    cue(
        PULL + " shown",
        "if exit down is open",
        "tell It is down already.",
        "else",
        "emit {name} hauls on it with {their} weight.",
        "open exit down",
        "wait 2 minutes",
        "emit It drops.",
        "lock exit down",
    )
    assert "pull lever" in bo.do("look")
    assert "[Dream] Bo hauls on it with their weight." in bo.do("pull the lever")
    assert "[Dream] Bo hauls" in ada.heard()
    assert bo.do("pull lever") == "[Dream] It is down already."
    assert ada.heard() == ""
    game.restart()
    bo = game.connect("Bo")
    game.wait(minutes=1)
    assert "It drops" not in bo.heard()
    game.wait(minutes=1)
    assert "[Dream] It drops." in bo.heard()
    assert "locked" in bo.do("down")
    assert "Bo hauls" in bo.do("scene log")


def test_coming_going_speaking_and_looking(ada, bo, cue):
    ada.do("prop bust=Marble.")
    cue("when someone enters", "add 1 to their visits", "tell Visit {their visits}.", name="in")
    cue("when someone leaves anywhere", "emit The dust settles.", name="out")
    cue('when someone says "mellon"', "tell It glows.", name="word")
    cue("when someone looks at bust", "tell It winks.", name="wink")
    bo.do("down")
    assert "The dust settles." in ada.heard()
    assert bo.do("up").endswith("[Dream] Visit 1.")
    assert bo.do("down", "up").endswith("Visit 2.")
    assert ada.do("down", "up").endswith("Visit 1.")
    assert "It glows." in bo.do(':murmurs, "Mellon!"')
    assert "It glows." not in bo.do("say Watermellon.", "down", "say Mellon.")
    assert bo.do("up", "look bust").endswith("Marble.\n[Dream] It winks.")
    ada.do("cue reset")
    assert bo.do("down", "up").endswith("Visit 1.")


def test_items_and_npcs(ada, bo, cue):
    ada.do("item coin=Thin.", "down", "item lamp=Tin.", "npc new Tom", "up")
    for verb in ("gets", "drops", "uses"):
        cue(f"when someone {verb} coin", "bring in Tom", f"tell One {verb} it.", name=verb)
    cue("when someone gives coin to Tom", "take coin", "give lamp", "Tom says Thanks, {name}.")
    cue(PULL, "if they carry lamp", "send away Tom", "tell Lit.", name="lit")
    assert "One gets it." in bo.do("get coin")
    assert bo.do("use coin").endswith("One uses it.")
    assert "One drops it." in bo.do("drop coin", "get coin")
    assert bo.do("pull lever") == ""
    assert 'Tom says, "Thanks, Bo." [NPC]' in bo.do("give coin to Tom")
    carried = bo.do("inventory")
    assert "lamp" in carried
    assert "coin" not in carried
    assert "Lit." in bo.do("pull lever")
    assert "Tom" not in bo.do("look")


def test_an_exit_can_refuse_or_ask(ada, bo, cue):
    cue("when someone takes exit down", 'if not they agree to "Dare you?"', "refuse Wise.")
    cue("when someone takes exit down", "if they are Ada", "refuse Not you.", name="second")
    assert "The Dream asks: Dare you?" in bo.do("d")
    assert "[Dream] Wise." in bo.do("no")
    assert bo.room == "Hall"
    bo.do("down", "down", "yes")
    assert bo.room == "Cellar"
    assert "Not you." in ada.do("down", "yes")
    assert ada.room == "Hall"


def test_a_question_survives_a_restart_and_lapses_to_no(game, bo, cue):
    cue(PULL, 'if they agree to "Sure?"', "move them to Cellar", "else", "tell Another time.")
    bo.do("pull lever")
    game.wait(hours=1, active=[bo])
    assert "Another time." in bo.heard()
    bo.do("pull lever")
    game.restart()
    bo = game.connect("Bo", "yes")
    assert bo.room == "Cellar"


def test_exits_are_hidden_shown_and_pointed_and_rooms_described(game, ada, bo, cue):
    ada.do("dig Attic", "room desc Bright.", "room variant dark=Pitch black.")
    cue(PULL, "hide exit down", "point exit down to Attic", "if exit down is hidden", "tell Gone.")
    cue("when someone enters", "if it is night", "describe as dark", name="night")
    assert "Pitch black." in bo.do("down", "up")
    assert "Gone." in bo.do("pull lever")
    assert "down" not in bo.do("look")
    bo.do("down")
    assert bo.room == "Attic"


def test_scenes_beginning_and_ending(ada, cue):
    cue("when a scene begins", "emit Curtain up.", name="up")
    cue("when a scene ends", "emit Curtain down.", name="down")
    assert ada.do(":bows.").endswith("Ada bows.\n[Dream] Curtain up.")
    assert ada.do("scene end").endswith("[Dream] Curtain down.")
    assert "No scene is open" in ada.do("scene")


def test_weather_reaches_each_room_and_can_be_turned_off(game, ada, bo, cue):
    cue("when every 10 minutes anywhere", "one of", "ambient Rain.", "ambient Hail.")
    bo.do("down")
    game.load_dice(2, 1)
    game.wait(minutes=9)
    assert bo.heard() == ""
    game.wait(minutes=1)
    assert bo.heard() == ada.heard() == "[Dream] Hail."
    assert "No scene is open" in bo.do("set ambient off", "scene")
    game.wait(minutes=10)
    assert (bo.heard(), ada.heard()) == ("", "[Dream] Rain.")


def test_the_dreams_clock(game, ada, cue):
    cue("when the time is 22:00", "ambient Ten strikes.")
    assert "It is 21:00" in ada.do("cue clock Paris")
    game.wait(minutes=59)
    assert ada.heard() == ""
    game.wait(minutes=1)
    assert "Ten strikes." in ada.heard()
    # 22 hours, twelve times over, is a whole number of days.
    assert "It is 0:00" in ada.do("cue speed 12")
    game.wait(minutes=110)
    assert "Ten strikes." in ada.heard()
    assert "1 to 60" in ada.do("cue speed 61")


def test_one_cue_runs_another(ada, bo, cue):
    cue("when called", "add 1 to chimes", "tell Chime {chimes}.", name="chime")
    cue(PULL, "run chime", "run chime", "done", "tell Never.")
    assert bo.do("pull lever") == "[Dream] Chime 1.\n[Dream] Chime 2."
    ada.do("cue off chime")
    assert bo.do("pull lever") == ""


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda one: one.name)
def test_each_example_can_be_copied_and_tried(game, example):
    ada = game.create("Ada", "dream new Manor")
    game.roll_freely(1)
    assert example.text.split("\n")[0] in ada.do(f"cue examples {example.name}")
    assert f"You add the cue {example.name}." in ada.do(f"cue copy {example.name}")
    tried = ada.do(f"cue try {example.name}=echo")
    assert "Nothing was kept" in tried
    assert "It fails" not in tried


def test_an_npc_attacks_and_falls_and_weather_waits_for_the_fight(game, ada, bo, cue):
    ada.do(
        "group new Millers", "group set Millers rules=furre cool=1", "dream group Millers", "yes"
    )
    ada.do("npc new Rat=guard")
    bo.do("home", "goto Manor", "yes", "sheet pregen")
    cue(PULL, "if they have rank Catcher", "Rat attacks")
    cue("when Rat falls", "emit The mill is quiet.", name="fall")
    cue("when every 10 seconds", "ambient Rain.", name="rain")
    ada.do("cue approve test", "yes")
    assert bo.do("pull lever") == ""
    ada.do("group rank Millers=Bo,Catcher", "npc manual Rat", "gm adjust Bo=PHYS=18")
    game.roll_freely(1)
    bo.do("pull lever", "yes")
    assert bo.session.character.fights
    game.wait(seconds=10, active=[ada, bo])
    assert "Rain." not in bo.heard()
    for _ in range(60):
        told = bo.do("attack Rat") + ada.do("npc do Rat=pass")
        if not bo.session.character.fights:
            break
    assert "[Dream] The mill is quiet." in told


def test_saying_a_dreams_command_is_pointed_out(ada, bo, cue):
    cue(PULL, "tell Clank.")
    assert bo.do("say Pull lever").endswith("send `Pull lever` as a command.")
    assert "command" not in ada.heard()
    assert "command" not in bo.do("say Pull the lever!", ":pull lever")


def test_whoever_gains_or_loses_an_item_by_a_cue_is_told(ada, bo, cue):
    ada.do("item key=Iron.")
    cue('when someone types "beg"', "give key")
    cue('when someone types "repent"', "take key", name="back")
    assert "You now carry the key." in ada.do("beg")
    assert "carry" not in ada.do("beg") + bo.do("repent")
    assert "You now carry the key." in bo.do("beg")
    assert "You no longer carry the key." in ada.heard()
    assert "You no longer carry the key." in bo.do("repent")
