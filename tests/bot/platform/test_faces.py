from io import BytesIO
from itertools import combinations
from math import dist

import pytest
from PIL import Image, ImageChops, ImageColor, ImageStat

from bot.platform.faces import INK, PAPER, draw_face
from engine.cards import DECK, Card, Rank, Suit

EMOJI_BYTES = 256 * 1024
SHOWN_AT = 22
BACKGROUNDS = {
    "dark theme": "#313338",
    "light theme": "#ffffff",
    "grey button": "#4e5058",
    "blurple button": "#5865f2",
}
# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
EYES = {
    "typical": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritanopia": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}
# Linear sRGB to XYZ, scaled so that white is (1, 1, 1).
XYZ = ((0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0177, 0.1095, 0.8728))


def times(matrix, vector):
    return [min(1, max(0, sum(m * v for m, v in zip(row, vector, strict=True)))) for row in matrix]


def seen(colour, eyes):
    encoded = [value / 255 for value in ImageColor.getrgb(colour)]
    linear = [v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in encoded]
    return times(XYZ, times(EYES[eyes], linear))


def lab(colour, eyes):
    x, y, z = (v ** (1 / 3) if v > 0.008856 else 7.787 * v + 16 / 116 for v in seen(colour, eyes))
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def contrast(one, other, eyes="typical"):
    darker, lighter = sorted(seen(colour, eyes)[1] for colour in (one, other))
    return (lighter + 0.05) / (darker + 0.05)


def face(card):
    return Image.open(BytesIO(draw_face(card)))


def silhouette(card):
    """The face at the size it is shown, with every ink turned the same black."""
    ink = Image.new("RGB", (1, 1), INK[card.suit]).convert("L").getpixel((0, 0))
    grey = face(card).convert("L").point(lambda value: 255 * (value > (ink + 255) / 2))
    return grey.resize((SHOWN_AT, SHOWN_AT), Image.Resampling.BOX)


@pytest.mark.parametrize("card", DECK, ids=str)
def test_a_face_is_a_small_square_png_in_its_suits_ink_on_paper(card):
    image = face(card)
    commonest = sorted(image.getcolors(128 * 128), reverse=True)[:2]

    assert (image.format, image.size) == ("PNG", (128, 128))
    assert len(draw_face(card)) < EMOJI_BYTES
    assert [colour for _, colour in commonest] == [
        ImageColor.getcolor(colour, "RGBA") for colour in (PAPER, INK[card.suit])
    ]


def test_all_28_faces_differ_by_shape_alone_at_the_size_they_are_shown():
    shapes = {card: silhouette(card) for card in DECK}

    for one, other in combinations(DECK, 2):
        pixels = ImageStat.Stat(ImageChops.difference(shapes[one], shapes[other])).sum[0] / 255
        assert pixels >= 10, f"{one} and {other}"


@pytest.mark.parametrize("eyes", EYES)
def test_every_ink_stands_out_from_the_paper(eyes):
    # WCAG asks 4.5 for text, and 3 for bold text and graphics.
    least = 4.5 if eyes == "typical" else 3

    assert min(contrast(ink, PAPER, eyes) for ink in INK.values()) >= least


@pytest.mark.parametrize("eyes", EYES)
def test_the_four_inks_are_far_apart(eyes):
    for one, other in combinations(Suit, 2):
        assert dist(lab(INK[one], eyes), lab(INK[other], eyes)) >= 30, f"{one} and {other}"


@pytest.mark.parametrize("background", BACKGROUNDS)
@pytest.mark.parametrize("suit", Suit)
def test_a_faces_edge_or_paper_stands_out_from_what_is_behind_it(background, suit):
    image = face(Card(Rank.JACK, suit)).convert("RGB")
    edge, paper = (f"rgb{image.getpixel((x, 100))}" for x in (0, 8))

    assert max(contrast(part, BACKGROUNDS[background]) for part in (edge, paper)) >= 3
