import pytest

from world.text.palette import PALETTES, Depth

CUBE_LEVELS = (0, 95, 135, 175, 215, 255)


def channels(parameters):
    """Red, green and blue, as xterm defines its colour cube and its greys."""
    kind, *values = map(int, parameters.partition("38;")[2].split(";"))
    if kind == 2:
        return values
    if values[0] >= 232:
        return [8 + 10 * (values[0] - 232)] * 3
    return [CUBE_LEVELS[(values[0] - 16) // place % 6] for place in (36, 6, 1)]


def luminance(parameters):
    """By WCAG 2."""
    shares = (value / 255 for value in channels(parameters))
    linear = [x / 12.92 if x <= 0.04045 else ((x + 0.055) / 1.055) ** 2.4 for x in shares]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("depth", [Depth.INDEXED, Depth.TRUE])
@pytest.mark.parametrize("style", ["name", "command", "tag", "faint"])
def test_every_colour_is_legible_on_black_and_on_white(depth, style):
    brightness = luminance(PALETTES[depth][style]) + 0.05
    assert min(brightness / 0.05, 1.05 / brightness) >= 4
