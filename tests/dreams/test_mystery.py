from world.core import lookup
from world.dreams import plans

TO_THE_BELFRY = [
    ("goto Fogbell", "Find out who is ringing it"),
    ("hint", "look at the tower door"),
    ("ask Tolliver about the bell", "where my hands were"),
    ("talk to Tolliver", "Tolliver says"),
    ("read board", "A steam horn"),
    ("x plaque", "NEVER MISSED"),
    ("n", "The Hall"),
    ("look tower door", "another way up"),
    ("w", "The Kitchen"),
    ("ask about the key", "Wipe your feet"),
    ("e", "The Hall"),
    ("unlock up", "unlock"),
    ("open up", "open"),
    ("up", "Hester's Bedroom"),
    ("look pillows", "When the glass says Change"),
    ("down", "The Hall"),
    ("e", "The Parlour"),
    ("ask about spring", "fit the horn"),
    ("confront Edmund", "heavier than a spoon"),
    ("accuse Edmund", "heavier than a spoon"),
    ("n", "The Study"),
    ("look log", "those sevens"),
    ("east", "The panelling is solid"),
    ("turn needle to Rain", "takes no notice"),
    ("turn the needle to change", "a panel swings out"),
    ("east", "The Wall Stair"),
    ("up", "The Belfry"),
    ("look rope", "put a name to this"),
    ("get glove", "glove"),
    ("notebook", "crosses every seven"),
    ("accuse Mrs Quill", "It will not do"),
]


def play(player, moves):
    for line, expected in moves:
        assert expected in player.do(line), line


def test_two_parties_play_the_mystery_to_its_two_ends(game):
    game.roll_freely(1)
    mira = game.create("Mira")
    assert "goto Fogbell" in mira.do("look")
    play(mira, TO_THE_BELFRY)
    assert "Leave Edmund out" in mira.do("d", "w", "s", "give glove to Edmund")
    assert "still never missed a night" in mira.do("yes")
    mira.do("home")
    game.wait(minutes=31)

    tobias = game.create("Tobias")
    assert "Nobody else is on" not in tobias.do("look")
    play(tobias, TO_THE_BELFRY)
    assert "Leave Edmund out" in tobias.do("d", "w", "s", "confront him")
    assert "AND HER NEPHEW" in tobias.do("no")


def test_a_newcomer_is_told_how_to_pose_at_the_door_and_not_in_every_room(game):
    mira = game.create("Mira")
    assert "You are in character here" in mira.do("goto Fogbell")
    assert "You are in character here" not in mira.do("n")


def test_a_visitor_can_copy_it_to_learn_from(game):
    mira = game.create("Mira", "goto Fogbell")
    original = plans.read_dream(lookup.someone("Mira").room.dream)
    assert "My Bell is yours" in mira.do("dream copy My Bell")
    assert plans.read_dream(lookup.someone("Mira").room.dream).rooms == original.rooms
    assert "Tolliver says" in mira.do("cue Tolliver's answers")


def test_no_other_dream_is_copied_unless_its_owner_allows_it(game):
    mira = game.create("Mira", "dream new Mill", "dream open")
    tobias = game.create("Tobias", "goto Mill")
    assert "has not allowed" in tobias.do("dream copy")
    assert "Only this Dream's owner" in tobias.do("dream copies on")
    mira.do("dream copies on")
    assert "Mill 2 is yours" in tobias.do("dream copy")
