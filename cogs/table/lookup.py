"""Which match `/hand`, `/rules` and `/table leave` mean."""

from bot.matches.records import Match
from bot.platform.kind import all_kinds
from bot.platform.requests.request import Request


def signed_up(request: Request) -> Match | None:
    """Of the matches that expect the asker, one under way comes first, then this channel's."""
    matches = request.manager.in_progress(request.server)
    own = (match for match in matches if match.state.has_signed_up(request.user))
    return max(own, key=lambda m: (m.state.under_way, m.channel == request.channel), default=None)


def own_or_here(request: Request) -> Match | None:
    """Their match, else one that is waiting for them to come back, else what is here."""
    expecting = signed_up(request)
    running = expecting if expecting and expecting.state.under_way else None
    here = (kind.match_in_channel(request.asker) for kind in all_kinds(request.bot))
    return request.own_match or running or next(filter(None, here), expecting)


async def just_played(request: Request) -> Match | None:
    for kind in all_kinds(request.bot):
        if match := await kind.just_played(request.asker, request.interaction.id):
            return match
    return None
