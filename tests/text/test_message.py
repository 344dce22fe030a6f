from hypothesis import given
from hypothesis import strategies as st

from world.text.message import Span, fill


@given(st.text("{}`%|$0a", min_size=1))
def test_a_value_is_never_read_as_a_template(value):
    assert fill("{} types `goto {}`.", value, value) == (
        Span(f"{value} types "),
        Span(f"goto {value}", "command"),
        Span("."),
    )
