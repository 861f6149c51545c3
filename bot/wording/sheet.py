"""A sheet in words, made from its values. Nothing else that a player reads tells a rule."""

from collections.abc import Callable, Sequence

from bot.wording.language import Language
from bot.wording.names import say
from engine.cards import Card
from engine.differences import DIFFERENCES
from engine.differences.wins import Wins
from engine.phrases import N_, Phrase
from engine.rules import Rules, rank_order, rivals_in, winning_card

_WINNING = Phrase(
    N_("Everyone plays a card. The highest of the opening suit wins."),
    if_lowest=N_("Everyone plays a card. The lowest of the opening suit wins."),
)
_ONLY_FOLLOWER = Phrase(N_("{card} wins: nobody else played the opening suit, {suit}."))
_BEST_FOLLOWER = Phrase(
    N_("{card} wins: it is the highest card of the opening suit, {suit}."),
    if_lowest=N_("{card} wins: it is the lowest card of the opening suit, {suit}."),
)


def _by_rules(_: Language, rules: Rules, *phrases: Phrase | None, **values: object) -> str:
    """These sentences in a row, each in the form that holds for the rules."""
    lowest = rules.wins is Wins.LOWEST
    forms = (p._replace(english=p.if_lowest) if lowest and p.if_lowest else p for p in phrases if p)
    return " ".join(say(_, form, **values) for form in forms)


def sheet_parts(_: Language, rules: Rules) -> list[tuple[str, str]]:
    texts = [difference.sheet_text(rules.value(difference)) for difference in DIFFERENCES]
    ranks = Phrase(N_("From low to high: {ranks}."), {"ranks": ", ".join(rank_order(rules))})
    order = _by_rules(_, rules, *(text.cards for text in texts), ranks)
    deck = _(
        "28 cards in four suits: clubs ♣, spades ♠, diamonds ♦ and hearts ♥. "
        "J is the Jack, Q the Queen, K the King and A the Ace."
    )
    glossary = N_(
        "A *turn* is your moment to play. A *round* is one card from everyone. "
        "A *set* is one deal, played out. A *game* is the sets you play together."
    )
    words = _by_rules(_, rules, Phrase(glossary), *(text.words for text in texts))
    winning = _by_rules(_, rules, _WINNING, *(text.winning for text in texts))
    starting = _("Each set is opened by the next player in turn, with any card.")
    end = _("When the cards run out, whoever won most rounds wins the set. Ties share it.")
    end += " " + _("Most sets win the game, and then most rounds.")
    own_parts = [text.own_part for text in texts if text.own_part]
    return [
        (_("The cards"), f"{deck}\n{order}"),
        (_("Players"), _("3 to 6, each for themselves.")),
        (_("Dealing"), _("Everyone gets the same number of cards. Any left over stay unseen.")),
        (_("Starting"), starting),
        (_("Winning a round"), winning),
        (_("Continuing"), _("The winner collects the cards and opens the next round.")),
        (_("Following suit"), _("Play the opening suit if you can. If you cannot, play any card.")),
        *((say(_, heading), _by_rules(_, rules, body)) for heading, body in own_parts),
        (_("The end of a set"), end),
        (_("Words"), words),
    ]


def why(
    _: Language, played: Sequence[Card], rules: Rules, write: Callable[[Card], str] = str
) -> str:
    """Why a card wins, by these rules alone."""
    card, rivals = winning_card(played, rules), rivals_in(played, rules)
    usual = _ONLY_FOLLOWER if len(rivals) == 1 else _BEST_FOLLOWER
    reasons = (d.reason(rules.value(d), played, rivals) for d in DIFFERENCES)
    remarks = (d.remark(rules.value(d), rivals) for d in DIFFERENCES)
    reason = next(filter(None, reasons), usual)
    return _by_rules(_, rules, reason, *remarks, card=write(card), suit=card.suit)
