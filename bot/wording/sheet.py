"""Put a sheet's rules into words. Nothing else that a player reads tells a rule."""

from collections.abc import Callable, Sequence

from bot.wording.language import Language
from bot.wording.names import translate
from engine.cards import Card
from engine.differences import DIFFERENCES
from engine.differences.wins import Wins
from engine.phrases import N_, Phrase
from engine.rules import MAX_SEATS, MIN_SEATS, Rules, hand_size, rank_order, rivals_in, winning_card
from engine.sheets import worked_round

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
    """Join these sentences, each in the form that is true under the rules."""
    lowest = rules.wins is Wins.LOWEST
    forms = (p._replace(english=p.if_lowest) if lowest and p.if_lowest else p for p in phrases if p)
    return " ".join(translate(_, form, **values) for form in forms)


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
        *((translate(_, heading), _by_rules(_, rules, body)) for heading, body in own_parts),
        (_("The end of a set"), end),
        (_("Words"), words),
    ]


def worked_part(
    _: Language, rules: Rules, cards: str, write: Callable[[Card], str] = str
) -> tuple[str, str]:
    """`cards` are those of `worked_round`, as they are to be shown."""
    return _("A worked round"), f"{cards}\n{why_card_wins(_, worked_round(rules), rules, write)}"


def paper_parts(_: Language, rules: Rules) -> list[tuple[str, str]]:
    """Return the sheet's parts, adding what the bot would otherwise do for the players."""
    hands = ", ".join(
        _("{cards} each for {players} players", cards=hand_size(seats), players=seats)
        for seats in range(MIN_SEATS, MAX_SEATS + 1)
    )
    added = {
        _("The cards"): _("To make the deck, take the jokers and 2 to 7 out of an ordinary one."),
        _("Dealing"): _(
            "The dealer shuffles and deals one card at a time: {hands}. The first name on the slip "
            "deals first, and after each set the player on the dealer's right deals.",
            hands=hands,
        ),
        _("Starting"): _("That is the player on the dealer's right. Play goes to the right."),
    }
    parts = [
        (head, f"{body} {added.get(head, '')}".strip()) for head, body in sheet_parts(_, rules)
    ]
    score = _(
        "After each set, make a mark on the slip for every round that you won, and one for the "
        "set if you won it. When the bell rings, the unfinished round does not count, and the set "
        "counts only if more than half of it was played."
    )
    example = worked_part(_, rules, " · ".join(map(str, worked_round(rules))))
    return [*parts, (_("Keeping score"), score), example]


def why_card_wins(
    _: Language,
    played: Sequence[Card],
    rules: Rules,
    write: Callable[[Card], str] = str,
    *,
    remark: bool = True,
) -> str:
    card, rivals = winning_card(played, rules), rivals_in(played, rules)
    usual = _ONLY_FOLLOWER if len(rivals) == 1 else _BEST_FOLLOWER
    reasons = (d.reason(rules.value(d), played, rivals) for d in DIFFERENCES)
    remarks = (d.remark(rules.value(d), rivals) for d in DIFFERENCES if remark)
    reason = next(filter(None, reasons), usual)
    return _by_rules(_, rules, reason, *remarks, card=write(card), suit=card.suit)
