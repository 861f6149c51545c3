"""Nothing of one person's is ended by another who was not first asked whether they meant it."""

from tests.random_play.sentences import CONFIRM, Sentence

# Sooner than this before a bell or a start, a press takes nothing from anyone.
MOMENTS_SECONDS = 5
JUST_MOVED_ON = Sentence("The tournament has only just moved on, so confirm to skip ahead.")
THIS_NIGHT_ONLY = Sentence("Stop this night only")


def _owners(match):
    if match.head:
        return {user for user, _name in match.head["trainers" if match.secret else "hosts"]}
    return {match.host} - {None}


def _taking_part(match):
    places = match.head["entrants"] if match.head else match.tables[0]["seats"]
    present = (place for place in places if place["presence"] in ("here", "idle"))
    return {place["player"]["user"] for place in present} - {None}


def _confirms(request, match):
    """Whether it is the answer to a question, put in private, about this very match."""
    asked = request.source
    return (
        asked is not None
        and (asked.owner, asked.match) == (request.user, match.id)
        and ("?" in asked.text or JUST_MOVED_ON.is_in(asked.text))
        and (CONFIRM.is_in(request.label) or THIS_NIGHT_ONLY.is_in(request.label))
    )


class Owners:
    def __init__(self, reached):
        self._reached = reached

    def check(self, match, requests, present, seconds_left):
        """`requests` are those that caused its latest commit.

        `seconds_left` were those until its bell, or until the start that its lobby waited for.
        """
        if not (requests and match.before) or match.before.over:
            return
        askers = {request.user for request in requests}
        confirmed = any(_confirms(request, match) for request in requests)
        for what, losers, is_explicit in self._losses(match, requests, present, seconds_left):
            if losers - askers:
                assert confirmed or is_explicit, (
                    f"{askers} ended {what} of {losers - askers} in {match} without being asked"
                )
                self._reached["ended by another", what] += 1

    def _losses(self, match, requests, present, seconds_left):
        """(what, whose, whether the request itself said just that) for all that has just ended."""
        before = match.before

        def named(user):
            return any(request.names(user) for request in requests)

        if match.over:
            if not _was_played_out(match):
                owners = _owners(before)
                if not any(request.user in owners for request in requests):
                    # A ban of the last person at a table, or of a solo player, ends their game.
                    banned = any(request.command == "moderate ban" for request in requests)
                    yield (
                        "the match",
                        owners,
                        banned or (not match.head and all(map(named, owners))),
                    )
            return
        for user in (_taking_part(before) - _taking_part(match)) & present:
            yield "the seat", {user}, named(user)
        if match.kind == "exercise":
            yield "the place as trainer", _owners(before) - _owners(match), False
        if seconds_left > MOMENTS_SECONDS and (match.phase, match.game) != (
            before.phase,
            before.game,
        ):
            if match.kind == "card_night":
                yield "the wait for the start", _taking_part(before), False
            else:
                # Unlike a button, a command is not typed by a slip of the finger.
                typed = any(request.command == "tournament next" for request in requests)
                yield "the timed game", _taking_part(before), typed


def _was_played_out(match):
    ending = match.head["ending"] if match.kind == "card_night" else match.phase
    return ending == "played_out"
