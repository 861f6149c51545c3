"""This module adds the kind of play, its commands and its buttons to the bot."""

from bot.platform.client import Kwikslag
from bot.platform.requests.router import Router
from bot.platform.sync.coordinator import Sync
from cogs.exercise.counting import CountingCog
from cogs.exercise.handlers.check import CheckCog
from cogs.exercise.handlers.commands import ExerciseCog
from cogs.exercise.handlers.debrief import DebriefCog
from cogs.exercise.handlers.invitation import InvitationCog
from cogs.exercise.handlers.joining import JoiningCog
from cogs.exercise.handlers.kit import KitCog
from cogs.exercise.handlers.learning import LearningCog
from cogs.exercise.handlers.people import PeopleCog
from cogs.exercise.handlers.server_events import HallEventsCog
from cogs.exercise.handlers.setup import SetupCog
from cogs.exercise.handlers.survey import SurveyCog
from cogs.exercise.handlers.trainer import TrainerCog
from cogs.exercise.kind import ExerciseKind


async def setup(bot: Kwikslag, sync: Sync, router: Router) -> None:
    kind = ExerciseKind(bot, sync)
    sync.add_kind(kind)
    await bot.add_cog(HallEventsCog(kind))
    await bot.add_cog(CountingCog(kind))
    await router.add_cogs(
        ExerciseCog,
        CheckCog,
        KitCog,
        JoiningCog,
        LearningCog,
        TrainerCog,
        SetupCog,
        InvitationCog,
        PeopleCog,
        SurveyCog,
        DebriefCog,
        kind=kind,
    )
