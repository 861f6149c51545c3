"""Each `UserError` has one sentence that says what to do. None may tell a rule or the secret."""

from engine.errors import Reason
from engine.phrases import N_

SENTENCES = {
    Reason.STALE: N_("That button is out of date, so use the newest buttons."),
    Reason.DOUBLE_TAP: N_("That was a double tap, so only the first tap counted."),
    Reason.GAME_OVER: N_("That game is over, so start a new one with `/table start`."),
    Reason.NOT_YOUR_TABLE: N_(
        "You have no seat at this table, so join a lobby or use `/table start`."
    ),
    Reason.NOT_YOUR_TURN: N_("It is not your turn, so wait until your cards light up."),
    Reason.MUST_FOLLOW: N_("You can follow suit, so play one of the cards that are lit."),
    Reason.NOT_HOST: N_("Only the host can do that, so ask them."),
    Reason.NOT_SEATED: N_("You are not at a table, so join one or use `/table start`."),
    Reason.NO_SUCH_PLAYER: N_("That person has no seat at this table, so pick someone who has."),
    Reason.NO_TABLE: N_("There is no table in this channel, so open one with `/table start`."),
    Reason.TABLE_FULL: N_("That table is full, so try another."),
    Reason.NO_SEAT_FOR_COMPUTER: N_("All six seats are taken, so press **Deal** to start."),
    Reason.HOME_TABLE_FULL: N_(
        "That player's own table is full, so try again once the silent games have begun."
    ),
    Reason.TOO_FEW: N_("It takes three to play, so wait for more or press **Add computer**."),
    Reason.ALREADY_DEALT: N_(
        "The cards are dealt, so press **Show hand** or wait for the next game."
    ),
    Reason.ALREADY_SEATED: N_("That player already sits at this table, so nothing has changed."),
    Reason.SEATED_ELSEWHERE: N_(
        "You already have a seat in another game, so first give it up with `/table leave`."
    ),
    Reason.CHANNEL_TAKEN: N_(
        "This channel has a table already, so join it, use another channel, or ask its host "
        "for `/table stop`."
    ),
    Reason.OWN_TABLE_HERE: N_(
        "You host a table here already, so use `/hand` to play on or `/table stop` to close it."
    ),
    Reason.THREAD_LOCKED: N_("Buttons do not work in a locked thread, so use another channel."),
    Reason.CHANNEL_RESERVED: N_(
        "This channel is in use for a tournament, so play in another channel."
    ),
    Reason.CHANNEL_IN_PLAY: N_(
        "Another game is open in this channel or one of its threads, so create the tournament in "
        "another channel."
    ),
    Reason.CHANNEL_WILL_GO: N_(
        "This channel is deleted when its tournament ends, so use another one."
    ),
    Reason.TOO_MANY_TABLES: N_(
        "This server has all the tables it can hold, so wait for one to end."
    ),
    Reason.REMOVED: N_("You were removed from this game, so ask whoever runs it."),
    Reason.NO_SUCH_SEASON: N_("That season has not begun, so pick an earlier one."),
    Reason.SEASON_BEGUN: N_("A new season has begun already, so nothing has changed."),
    Reason.NOTHING_TO_OBJECT_TO: N_("Nobody else has claimed the pile yet, so take it or point."),
    Reason.TOO_MANY_SIGNALS: N_("You have changed your mind often enough, so wait for the others."),
    Reason.GESTURE_TOO_SOON: N_("You can make only two gestures in a row, so wait a few seconds."),
    Reason.NO_TOURNAMENT: N_(
        "There is no tournament here yet, so start one with `/tournament open` or `/tournament "
        "create`."
    ),
    Reason.NO_TOURNAMENT_PLAYED: N_(
        "No tournament has been played here yet, so see the season's standings."
    ),
    Reason.NO_SUCH_TOURNAMENT: N_("No such tournament was held here, so pick one from the list."),
    Reason.TOURNAMENT_RUNNING: N_(
        "A tournament is under way, so end it first with `/tournament stop`."
    ),
    Reason.OTHERS_TOURNAMENT_RUNNING: N_(
        "Another trainer's tournament is still open in this server, so wait until they have "
        "closed it."
    ),
    Reason.TOURNAMENT_FULL: N_("The tournament is full, so wait for the next one."),
    Reason.EXERCISE_TOO_LONG: N_(
        "An exercise has at most 120 minutes of games in all, so choose fewer `games` or `minutes`."
    ),
    Reason.GAME_TOO_LONG: N_(
        "No more time can be added to this game, as an exercise has at most 120 minutes of games "
        "in all."
    ),
    Reason.TOURNAMENT_OVER: N_("The games of this tournament are over, so wait for the next one."),
    Reason.TOO_FEW_ENTRANTS: N_(
        "It takes six to start, so wait for more or press **Add computer**."
    ),
    Reason.ALREADY_ENTERED: N_(
        "That player is in the tournament already, so there is no need to join again."
    ),
    Reason.NOT_ENTERED: N_("That is for players in this tournament, so press **Join** first."),
    Reason.FORGOTTEN: N_(
        "That player left this tournament by using `/forget-me`, so they must wait for the next "
        "one."
    ),
    Reason.NOT_PLAYING: N_("They are not playing in this tournament, so give them a seat first."),
    Reason.NOT_STARTED: N_("You have no table yet, so wait until you are pinged."),
    Reason.IN_STOPPED_TOURNAMENT: N_(
        "Your tournament was stopped but is not closed yet, so ask its trainer to close it."
    ),
    Reason.IN_SOLO: N_(
        "You are in a tournament by yourself, so go on with `/hand` or end it with `/table leave`."
    ),
    Reason.IN_TOURNAMENT: N_("You are entered in a tournament, so wait until it is over."),
    Reason.PLAYS_ELSEWHERE: N_(
        "They are in another game, so ask them to use `/table leave` first."
    ),
    Reason.NOT_A_PERSON: N_("That is a bot, so pick a person."),
    Reason.NOT_TRAINER: N_("Only this tournament's trainers can do that, so ask one of them."),
    Reason.TRAINER_PLAYS: N_("A trainer does not play, so use `/tournament panel` instead."),
    Reason.TOO_MANY_TRAINERS: N_("This tournament has ten trainers already, so ask one of them."),
    Reason.LAST_TRAINER: N_("A tournament needs a trainer, so make someone else one first."),
    Reason.JUST_MOVED_ON: N_("The tournament has only just moved on, so confirm to skip ahead."),
    Reason.PAUSED: N_("The game is paused, so wait for the trainer."),
    Reason.PAUSED_BY_YOU: N_("The tables are paused, so press **Resume** first."),
    Reason.NOBODY_TO_CALL: N_("Everyone is here now, so nobody was called."),
    Reason.NOT_NOW: N_(
        "That cannot be done at this point, so press **Refresh** to see what is possible."
    ),
    Reason.NO_SHEET_NOW: N_(
        "In a tournament, read the rules in your table's thread, during practice."
    ),
    Reason.RULES_PUT_AWAY: N_("The rules were only for the practice, so play as you learned."),
    Reason.NO_SUCH_TABLE: N_("There is no table with that number, so pick one from the panel."),
    Reason.NOT_FINISHED: N_("The games are not over, so play them out or end them first."),
    Reason.NEVER_STARTED: N_(
        "This tournament ended before anyone was seated, so create a new one."
    ),
    Reason.NOT_REVEALED: N_("That is not open yet, so wait for the trainer."),
    Reason.REVEAL_FIRST: N_("The report comes last, so press **Reveal** first."),
    Reason.WOULD_SPOIL: N_(
        "This is an earlier tournament and another has players now, so use `/tournament panel`."
    ),
    Reason.NO_STORY: N_("You did not play in this tournament, so ask someone who did."),
    Reason.NO_REFLECTION: N_("Only those who played in this tournament can answer the reflection."),
    Reason.SURVEY_CLOSED: N_("The survey is not open, so there is nothing to answer now."),
    Reason.ALREADY_ANSWERED: N_("You have answered that, so press **Answer the survey** to go on."),
    Reason.QUESTION_LENGTH: N_(
        "A question takes 1 to 200 characters, so fill it in or shorten it."
    ),
    Reason.CHOICE_COUNT: N_(
        "A question takes 2 to 6 answers or none, so put one on each line and repeat none."
    ),
    Reason.CHOICE_LENGTH: N_("An answer takes at most 34 characters, so shorten the longer ones."),
    Reason.TOO_MANY_QUESTIONS: N_("The survey holds at most 8 questions, so remove one first."),
    Reason.TITLE_LENGTH: N_("A title takes 1 to 60 characters, so fill it in or shorten it."),
    Reason.TOPIC_SIZE: N_("A topic takes 1 to 5 questions, so put one on each line."),
    Reason.TOO_MANY_TOPICS: N_("The discussion holds at most 10 topics, so remove one first."),
    Reason.LAST_TOPIC: N_("The discussion needs a topic, so change this one instead."),
    Reason.PICKED_TRAINER: N_(
        "A trainer does not play, so pick the people again without any trainer."
    ),
    Reason.SIX_A_TABLE: N_("A table seats at most six, so put some at another."),
    Reason.SEATING_TOO_THIN: N_(
        "Your seating leaves a table with fewer than three, so change it under **Seating** or add "
        "players."
    ),
    Reason.TOO_MANY_WAITING: N_(
        "This server has ten card nights waiting, so end one first with `/tournament stop`."
    ),
    Reason.CHANNEL_HAS_TOURNAMENT: N_(
        "Another card night is being played in this channel, so wait for its end."
    ),
    Reason.TOO_FEW_SIGNED_UP: N_(
        "It takes three to start, so wait for more or add computers with `/tournament panel`."
    ),
    Reason.TOO_FEW_HERE: N_("Too few are here yet, so wait for them to press **Show hand**."),
    Reason.TURNS_NOT_TIMED: N_("Turns have no time limit here, so wait for the tables to finish."),
    Reason.ALREADY_BEGUN: N_("This card night has begun already, so there is no need to start it."),
    Reason.NOT_TOURNAMENT_HOST: N_(
        "Only this card night's host or a moderator can do that, so ask one of them."
    ),
    Reason.TOO_LATE_TO_CHANGE: N_(
        "This card night has begun, so change next week's once its lobby is open."
    ),
    Reason.SERIES_WITHOUT_TIME: N_("A weekly card night needs a start time, so fill one in."),
    Reason.NOT_A_SERIES: N_("This card night does not repeat, so use **Change** or **Stop**."),
    Reason.GAMES_RANGE: N_("A card night has 1 to 20 games, so fill in a number in that range."),
    Reason.TABLE_SIZE_RANGE: N_("A table seats 3 to 6, so fill in a number in that range."),
    Reason.NO_OWN_GAMES: N_(
        "You finished no game of this card night, so there is nothing to show."
    ),
    Reason.NOT_SIGNED_UP: N_(
        "That person has not signed up for this card night, so pick someone who has."
    ),
    Reason.ROLE_NOT_MENTIONABLE: N_(
        "You may not mention that role yourself, so pick one that anyone may mention."
    ),
    Reason.ROLE_NOT_MENTIONABLE_BY_BOT: N_(
        "The bot may not mention that role, so allow anyone to mention it in the role's settings."
    ),
    Reason.BANNED: N_("You are banned from Kwikslag in this server, so ask a moderator."),
    Reason.PLAYER_BANNED: N_(
        "That player is banned here, so a moderator must first use `/moderate unban`."
    ),
    Reason.NO_SUCH_EVENT: N_(
        "No such card night or daily deal has results here, so pick one from the list."
    ),
    Reason.EVENT_UNFINISHED: N_("That is still being played, so void it once it has ended."),
    Reason.NOTHING_TO_VOID: N_(
        "That result does not exist or is void already, so nothing has changed."
    ),
    Reason.ROLE_NOT_GIVEN: N_(
        "That role cannot be given to anyone, so make a new one for the champion."
    ),
    Reason.ROLE_MODERATES: N_(
        "That role has moderating powers, so make one without any for the champion."
    ),
    Reason.ROLE_ABOVE_BOT: N_(
        "The bot can give only roles below its own, so move that role down in the server's "
        "settings."
    ),
    Reason.ROLE_ABOVE_ASKER: N_(
        "You could not give that role yourself, so ask someone with Manage Roles and a higher role."
    ),
    Reason.PERIOD_UNREADABLE: N_("That is no year or month, so write it like `2027` or `2027-03`."),
    Reason.EXPORT_TOO_LARGE: N_(
        "That is more than Discord lets the bot send, so ask for one year or month with `period`."
    ),
    Reason.DAY_OVER: N_("That day is over, so use `/daily` for today's deal."),
    Reason.DAY_NOT_PLAYED: N_("You did not play on that day, so use `/daily` for today's deal."),
    Reason.TRY_UNFINISHED: N_("The review comes after your last card, so play on with `/daily`."),
    Reason.TRY_ERASED: N_("Your try at that deal was erased, so come back for the next day's."),
    Reason.REVIEW_TOO_LATE: N_("A day can be reviewed for a week, so pick a later one."),
    Reason.TIME_UNREADABLE: N_(
        "That could not be read, so write `20:00`, friday 20:00 or in 30 minutes, with no time "
        "zone."
    ),
    Reason.TIME_WITHOUT_HOUR: N_("That names no clear hour, so add one such as `20:00`."),
    Reason.TIME_MORNING_OR_EVENING: N_(
        "That hour could be morning or evening, so write it like `08:30`, `20:30` or `8:30pm`."
    ),
    Reason.TIME_TWO_DATES: N_(
        "That day can be read in two ways, so write a date with the name of its month."
    ),
    Reason.TIME_WRONG_WEEKDAY: N_(
        "That date does not fall on that weekday, so correct one of them or leave it out."
    ),
    Reason.TIME_CLOCKS_CHANGE: N_(
        "The clocks change then, and that time comes twice or not at all, so pick another."
    ),
    Reason.TIME_PAST: N_("That time has passed, so pick a later one."),
    Reason.TIME_TOO_FAR: N_("That is over half a year from now, so pick an earlier time."),
    Reason.NO_ZONE: N_(
        "A clock time or a weekly start needs a time zone, so have it set with `/server timezone`."
    ),
    Reason.NO_SUCH_ZONE: N_(
        "That names no single time zone, so type your country and pick from the list."
    ),
    Reason.REPEAT_WITHOUT_TIME: N_("A weekly card night needs a time, so also fill in `starts`."),
    Reason.NOT_IN_SERVER: N_(
        "Kwikslag is played in a server, so try again in one of its channels."
    ),
    Reason.NOT_ALLOWED: N_(
        "You lack the permission for that, so ask one of the server's managers."
    ),
    Reason.UNKNOWN_BUTTON: N_("That button or command no longer works, so see `/help`."),
    Reason.TOO_FAST: N_("That is too many clicks at once, so wait a few seconds."),
    Reason.NOT_SAVED: N_("That could not be saved and did not count, so try again in a moment."),
    Reason.NOT_READ: N_("The bot cannot read its records just now, so try again later."),
    Reason.SET_ASIDE: N_("This game is damaged but its scores are safe, so start a new one."),
}
UNEXPECTED = N_("Something went wrong on our side, so please try again.")
