"""A sheet in words, made from its values. Nothing else that a player reads tells a rule."""

from collections.abc import Sequence

from bot.wording.language import Language
from bot.wording.names import suit_name
from engine.cards import Card
from engine.rules import Ace, Rules, Why, verdict


def sheet_parts(_: Language, rules: Rules) -> list[tuple[str, str]]:
    if rules.ace is Ace.HIGHEST:
        order = _("The Ace is the highest card. From low to high: 8, 9, 10, J, Q, K, A.")
    else:
        order = _("The Ace is the lowest card. From low to high: A, 8, 9, 10, J, Q, K.")
    deck = _(
        "28 cards in four suits: clubs ♣, spades ♠, diamonds ♦ and hearts ♥. "
        "J is the Jack, Q the Queen, K the King and A the Ace."
    )
    words = _(
        "A *turn* is your moment to play. A *round* is one card from everyone. "
        "A *set* is one deal, played out. A *game* is the sets you play together."
    )
    thumbs = []
    if rules.thumbs:
        rule = _(
            "The thumbs are {suit} {sign}. If you cannot follow suit you may play a thumb, but you "
            "need not. A thumb beats every other suit, and of several thumbs the highest wins.",
            suit=suit_name(_, rules.thumbs),
            sign=rules.thumbs,
        )
        thumbs = [(_("Thumbs"), rule)]
        words += " " + _("*Byeing* is playing a thumb when you cannot follow suit.")
    return [
        (_("The cards"), f"{deck}\n{order}"),
        (_("Players"), _("3 to 6, each for themselves.")),
        (_("Dealing"), _("Everyone gets the same number of cards. Any left over stay unseen.")),
        (_("Starting"), _("The player after the dealer opens the first round, with any card.")),
        (_("Winning a round"), _("Everyone plays a card. The highest of the opening suit wins.")),
        (_("Continuing"), _("The winner collects the cards and opens the next round.")),
        (_("Following suit"), _("Play the opening suit if you can. If you cannot, play any card.")),
        *thumbs,
        (
            _("The end of a set"),
            _("When the cards run out, whoever won most rounds wins the set. Ties share it."),
        ),
        (_("Words"), words),
    ]


def why(_: Language, played: Sequence[Card], rules: Rules) -> str:
    """Why a card wins, by these rules alone."""
    found = verdict(played, rules)
    values = {"card": found.card, "suit": suit_name(_, found.card.suit)}
    match found.why:
        case Why.HIGHEST_OF_SUIT:
            reason = _("{card} wins: it is the highest card of the opening suit, {suit}.", **values)
        case Why.ONLY_OF_SUIT:
            reason = _("{card} wins: nobody else played the opening suit, {suit}.", **values)
        case Why.HIGHEST_THUMB:
            reason = _("{card} wins: {suit} are thumbs, and it is the highest of them.", **values)
        case Why.ONLY_THUMB:
            reason = _("{card} wins: {suit} are thumbs, and beat every other suit.", **values)
    if found.ace is None:
        return reason
    ace = _("The Ace is highest.") if found.ace is Ace.HIGHEST else _("The Ace is lowest.")
    return f"{reason} {ace}"
