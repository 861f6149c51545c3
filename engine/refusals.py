"""Every way of saying no. A refused action changes nothing."""

from enum import Enum, auto


class Reason(Enum):
    STALE = auto()
    GAME_OVER = auto()
    NOT_YOUR_TABLE = auto()
    NOT_YOUR_TURN = auto()
    MUST_FOLLOW = auto()
    NOT_HOST = auto()
    NOT_SEATED = auto()
    NO_SUCH_PLAYER = auto()
    NO_TABLE = auto()
    TABLE_FULL = auto()
    TOO_FEW = auto()
    ALREADY_DEALT = auto()
    ALREADY_SEATED = auto()
    SEATED_ELSEWHERE = auto()
    CHANNEL_TAKEN = auto()
    OWN_TABLE_HERE = auto()
    THREAD_LOCKED = auto()
    CHANNEL_WILL_GO = auto()
    TOO_MANY_TABLES = auto()
    REMOVED = auto()
    NO_SUCH_SEASON = auto()
    SEASON_BEGUN = auto()

    NOTHING_TO_OBJECT_TO = auto()
    TOO_MANY_SIGNALS = auto()
    GESTURE_TOO_SOON = auto()

    NO_TOURNAMENT = auto()
    NO_TOURNAMENT_PLAYED = auto()
    NO_SUCH_TOURNAMENT = auto()
    TOURNAMENT_RUNNING = auto()
    TOURNAMENT_FULL = auto()
    TOURNAMENT_OVER = auto()
    TOO_FEW_ENTRANTS = auto()
    ALREADY_ENTERED = auto()
    NOT_ENTERED = auto()
    FORGOTTEN = auto()
    NOT_PLAYING = auto()
    NOT_STARTED = auto()
    IN_TOURNAMENT = auto()
    PLAYS_ELSEWHERE = auto()
    NOT_A_PERSON = auto()
    NOT_TRAINER = auto()
    TRAINER_PLAYS = auto()
    TOO_MANY_TRAINERS = auto()
    LAST_TRAINER = auto()
    JUST_MOVED_ON = auto()
    PAUSED = auto()
    NOT_NOW = auto()
    NO_SHEET_NOW = auto()
    NO_SUCH_TABLE = auto()
    NOT_FINISHED = auto()
    NEVER_STARTED = auto()
    NOT_REVEALED = auto()
    REVEAL_FIRST = auto()
    WOULD_SPOIL = auto()
    NO_STORY = auto()
    SURVEY_CLOSED = auto()
    ALREADY_ANSWERED = auto()

    TOO_MANY_WAITING = auto()
    CHANNEL_HAS_TOURNAMENT = auto()
    TOO_FEW_SIGNED_UP = auto()
    TOO_FEW_HERE = auto()
    ALREADY_BEGUN = auto()
    NOT_TOURNAMENT_HOST = auto()

    TIME_UNREADABLE = auto()
    TIME_WITHOUT_HOUR = auto()
    TIME_MORNING_OR_EVENING = auto()
    TIME_TWO_DATES = auto()
    TIME_CLOCKS_CHANGE = auto()
    TIME_PAST = auto()
    TIME_TOO_FAR = auto()
    NO_ZONE = auto()
    NO_SUCH_ZONE = auto()
    REPEAT_WITHOUT_TIME = auto()

    NOT_IN_SERVER = auto()
    NOT_ALLOWED = auto()
    UNKNOWN_BUTTON = auto()
    TOO_FAST = auto()
    NOT_SAVED = auto()
    SET_ASIDE = auto()


class Refusal(Exception):
    def __init__(self, reason: Reason) -> None:
        super().__init__(reason.name)
        self.reason = reason


def require(condition: object, reason: Reason) -> None:
    if not condition:
        raise Refusal(reason)
