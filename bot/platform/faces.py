"""The 28 card faces are drawn to be read at the 22 pixels that Discord gives an emoji."""

from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from engine.cards import Card, Rank, Suit

SIZE = 128
# Every face brings its own paper, so its contrast is the same on any theme or button.
PAPER = "#ffffff"
# Picked to stay apart under all three kinds of colour blindness, and dark enough for the paper.
INK = {
    Suit.CLUBS: "#008574",
    Suit.SPADES: "#111111",
    Suit.DIAMONDS: "#2424cc",
    Suit.HEARTS: "#e02500",
}

# Pillow's shapes have jagged edges, so they are drawn on this larger square and scaled down.
_CANVAS = 400
_PIP_SIZE = 72


def draw_face(card: Card) -> bytes:
    """Return a square PNG, with the rank at the top left and the pip at the bottom right."""
    face = Image.new("RGBA", (SIZE, SIZE), INK[card.suit])
    face.paste(PAPER, mask=_card_shape(inset=10))
    face.paste(INK[card.suit], (9, 9), _rank_shape(card.rank))
    face.paste(INK[card.suit], (51, 51), _pip_shape(card.suit))
    face.putalpha(_card_shape(inset=0))
    png = BytesIO()
    face.save(png, "PNG")
    return png.getvalue()


@cache
def _card_shape(inset: int) -> Image.Image:
    shape = Image.new("L", (_CANVAS, _CANVAS))
    far = _CANVAS - 1 - inset
    ImageDraw.Draw(shape).rounded_rectangle((inset, inset, far, far), 50 - inset, fill=255)
    return shape.resize((SIZE, SIZE), Image.Resampling.LANCZOS)


@cache
def _rank_shape(rank: Rank) -> Image.Image:
    shape = Image.new("L", (_CANVAS, _CANVAS))
    # The bundled font has no bold; an outline in the same ink makes one.
    font = ImageFont.load_default(280)
    ImageDraw.Draw(shape).text((20, 20), rank, 255, font, stroke_width=11)
    shape = shape.crop(shape.getbbox())
    # The wide ones are squeezed, to keep clear of the pip.
    width = min(round(shape.width * 0.27), 60 if rank is Rank.TEN else 48)
    return shape.resize((width, round(shape.height * 0.27)), Image.Resampling.LANCZOS)


@cache
def _pip_shape(suit: Suit) -> Image.Image:
    shape = Image.new("L", (_CANVAS, _CANVAS))
    pen = ImageDraw.Draw(shape)
    match suit:
        case Suit.CLUBS:
            for leaf in (200, 100), (100, 238), (300, 238):
                pen.circle(leaf, 78, 255)
            pen.polygon([(200, 130), (280, 250), (120, 250)], 255)
            pen.polygon([(200, 200), (250, 376), (150, 376)], 255)
        case Suit.SPADES:
            for lobe in (116, 234), (284, 234):
                pen.circle(lobe, 78, 255)
            pen.polygon([(200, 10), (343, 183), (200, 260), (57, 183)], 255)
            pen.polygon([(200, 220), (258, 376), (142, 376)], 255)
        case Suit.DIAMONDS:
            pen.polygon([(200, 10), (355, 195), (200, 380), (45, 195)], 255)
        case Suit.HEARTS:
            for lobe in (128, 172), (282, 172):
                pen.circle(lobe, 84, 255)
            pen.polygon([(205, 384), (66, 228), (205, 160), (344, 228)], 255)
    return shape.resize((_PIP_SIZE, _PIP_SIZE), Image.Resampling.LANCZOS)
