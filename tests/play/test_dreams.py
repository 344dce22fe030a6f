def test_a_new_dream_is_private_until_one_is_invited(mira, tobias):
    assert "[IC]" in mira.do("dream/new Mill House")
    assert tobias.do("goto Mill House") == tobias.do("goto Mull House").replace("Mull", "Mill")
    mira.do("dream invite Tobias")
    assert "`goto Mill House`" in tobias.heard()
    tobias.do("goto mill")
    assert tobias.room == "Mill House"


def test_a_private_name_is_not_given_away_by_being_taken(mira, tobias):
    mira.do("dream new Mill", "dream invite Tobias")
    assert "is yours" in tobias.do("dream new Mill", "home")
    assert "Mill by Mira or Mill by Tobias" in tobias.do("goto Mill")
    assert "Mira" in tobias.do("goto Mill by Mira")
    assert "already a Dream called Tavern" in mira.do("dream new TAVERN")


def test_dreams_are_counted_across_an_accounts_characters(mira):
    mira.do(*(f"dream new Place {letter}" for letter in "ABCDEFGHJK"))
    assert "10 Dreams" in mira.do("character new Alt", "character play Alt", "dream new More")


def test_exits_go_by_name_alias_or_prefix(mira, tobias):
    mira.do("N")
    assert tobias.heard() == "-- Mira leaves by north."
    mira.do("go sou")
    assert tobias.heard() == "-- Mira arrives from The Snug."
