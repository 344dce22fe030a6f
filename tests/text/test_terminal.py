from hypothesis import given
from hypothesis import strategies as st

from world.text.message import (
    Heading,
    Post,
    Span,
    Verbatim,
    notice,
    paragraph,
    table,
    written,
)
from world.text.terminal import Screen, draw, encode

prose = st.lists(
    st.sampled_from(["a", "word", "x" * 17, "狐", "e\u0301", " ", " " * 9, "\xa0", "\n", "\t"]),
    max_size=40,
).map(lambda parts: f"A{''.join(parts)}.")


def said(text):
    return Post((Span("Mira", "name"), Span(' says, "'), written(text), Span('"')), "speech", True)


def columns(line):
    return len(line) + line.count("狐") - line.count("\u0301")


def test_each_kind_of_block_has_its_mark():
    blocks = [
        Heading("Inn"),
        paragraph("{}", written("Low.\nWide.")),
        table([("Here:", "Mira")]),
        notice("Type `look`."),
        said("One.\n\n\tTwo."),
        Verbatim("+-+\n| |"),
    ]
    assert draw(blocks, Screen()) == [
        *["== Inn ==", "  Low.", "  Wide.", "  Here:  Mira", "-- Type `look`."],
        *['Mira says, "One.', "  |", '  |     Two."', "+-+", "| |"],
    ]


def test_a_screen_reader_gets_words_for_marks_and_prose_unchanged():
    blocks = [
        Heading("Inn"),
        table([("Mira", "2 minutes"), ("Wren", "")], ("Name", "Idle")),
        notice("Saved."),
        said("Wait -- no... *yes* == ||\nTwo."),
    ]
    assert draw(blocks, Screen(width=20, screen_reader=True)) == [
        *["Heading: Inn", "  Mira; Idle: 2 minutes", "  Wren", "Game: Saved."],
        *['Mira says, "Wait -- no... *yes* == ||', '(continued) Two."'],
    ]


def test_a_screen_reader_is_told_what_each_figure_is():
    blocks = [
        table([("Here:", "Mira"), ("Move", "8 squares"), ("Alone", "")]),
        table([("7", "open")], ("No.", "State")),
        table([("Physical", 0, 1)], ("Blow", "1", "2")),
    ]
    assert draw(blocks, Screen(screen_reader=True)) == [
        *["  Here: Mira", "  Move: 8 squares", "  Alone"],
        *["  No. 7; State: open", "  Physical; Blow 1: 0; Blow 2: 1"],
    ]


def test_colour_marks_only_our_own_spans():
    assert draw([said("|rred"), notice("Type `look`.")], Screen(colour=True)) == [
        '\x1b[1mMira\x1b[0m says, "|rred"',
        "-- Type \x1b[36mlook\x1b[0m.",
    ]


def test_wrapped_lines_keep_a_margin():
    assert draw([said("one two three four\nfive six seven eight nine")], Screen(width=20)) == [
        'Mira says, "one',
        "  two three four",
        "  | five six seven",
        '  | eight nine"',
    ]


def test_a_link_is_never_cut_but_a_look_alike_is():
    link = "https://example.com/" + "a" * 30
    assert draw([said(link)], Screen(width=20)) == ["Mira says,", f'  "{link}"']
    padded = "https://" + "\xa0" * 30 + "Tobias"
    assert max(map(len, draw([said(padded)], Screen(width=20)))) <= 20


def test_padding_cannot_carry_words_to_the_edge_of_a_client_that_wraps():
    assert draw([said(f"Hm.{' ' * 65}Tobias\n{' ' * 76}Wren")], Screen()) == [
        'Mira says, "Hm.',
        "  | Tobias",
        f'  | {" " * 32}Wren"',
    ]


def test_columns_line_up_by_display_width():
    rows = [("狐狸", "a"), ("e\u0301", "b"), ("🦊", "c")]
    assert draw([table(rows, ("Who", "Is"))], Screen()) == [
        "  Who   Is",
        "  狐狸  a",
        "  e\u0301     b",
        "  🦊    c",
    ]


def test_a_tables_last_column_wraps_under_itself():
    assert draw([table([("Here:", "Mira, Tobias, Wren, Dragar")])], Screen(width=30)) == [
        "  Here:  Mira, Tobias, Wren,",
        "         Dragar",
    ]


def test_what_an_encoding_lacks_is_spelled_or_marked():
    blocks = [said("é “Мир” \ue000")]
    assert encode(blocks, Screen(encoding="latin-1")) == b'Mira says, "\xe9 "Mir" ?"\r\n'
    assert encode(blocks, Screen(encoding="ascii")) == b'Mira says, "e "Mir" ?"\r\n'


@given(prose, st.integers(20, 60))
def test_no_line_is_wider_than_the_screen(text, width):
    assert max(map(columns, draw([said(text)], Screen(width=width)))) <= width


@given(prose, st.just(0) | st.integers(20, 60))
def test_no_letter_is_lost_and_only_the_first_line_touches_the_edge(text, width):
    first, *later = draw([said(text)], Screen(width=width))
    assert all(line.startswith("  ") and line.lstrip(" |")[:1] != "\u0301" for line in later)
    letters = "".join("".join([first, *later]).replace("|", "").split())
    assert letters == f'Mirasays,"{"".join(text.split())}"'
