"""This cog answers `/server export`."""

import asyncio
import re

from babel import Locale
from discord import app_commands

from bot.documents.csv_files import MAX_UPLOAD_BYTES, CsvEncoder, csv_file, escape_cell
from bot.platform import permissions
from bot.platform.markup import lines
from bot.platform.message import Screen, Upload
from bot.platform.requests.request import Request
from bot.platform.requests.router import RoutedCog, with_request
from bot.storage import exports, results
from cogs.standings.points import event_name
from engine.errors import Reason, require
from engine.phrases import N_

# Zipped, this many fit one upload. That is ten years of 130 results a day.
MAX_RESULTS = 500_000


class Export:
    def __init__(self, request: Request) -> None:
        self._request, self._ = request, request._
        self._database, self._server = request.database, request.server
        # Their spreadsheet program follows their own language, even one that the bot lacks.
        self._encoder = CsvEncoder(Locale.parse(request.interaction.locale.value, sep="-"))

    async def _file(self, name: str, encoded: list[bytes]) -> Upload:
        return await asyncio.to_thread(csv_file, f"kwikslag-{name}.csv", encoded)

    async def _by_season(self, table: exports.BySeason, seasons: list[int | None]) -> list[bytes]:
        """Other servers' queries run between the seasons."""
        _, encoded = self._, []
        for season in seasons:
            for rank, name, *figures in await table(self._database, self._server, season):
                row = season or _("All time"), rank, escape_cell(name), *figures
                encoded.append(self._encoder.encode(row))
        return encoded

    def _seasons(self) -> list[int | None]:
        return [*range(self._request.manager.season(self._server), 0, -1)]

    async def standings(self) -> Upload:
        _ = self._
        heading = _("Season"), _("Rank"), _("Player"), _("Sets"), _("Rounds"), _("Sets played")
        rows = await self._by_season(exports.totals, [None, *self._seasons()])
        return await self._file("standings", [self._encoder.encode(heading), *rows])

    async def league(self) -> Upload:
        _ = self._
        heading = _("Season"), _("Rank"), _("Player"), _("Points"), _("Champion")
        rows = await self._by_season(exports.league, self._seasons())
        return await self._file("league", [self._encoder.encode(heading), *rows])

    async def ratings(self) -> Upload:
        _, encode = self._, self._encoder.encode
        rows = [encode((_("Rank"), _("Player"), _("Rating"), _("Sets played")))]
        for rank, name, *figures in await exports.ratings(self._database, self._server):
            rows.append(encode((rank, escape_cell(name), *figures)))
        return await self._file("ratings", rows)

    async def results(self, period: str) -> Upload:
        _, encoder = self._, self._encoder
        heading = [_("Date"), _("Season"), _("Event"), _("Rank"), _("Player"), _("Score")]
        rows = [encoder.encode([*heading, _("Points"), _("Title"), _("Void"), _("Voided by")])]
        for event in await results.events(self._database, self._server, period=period):
            about = event.date, event.season, escape_cell(event_name(self._request.bot, _, event))
            for each in await results.of_event(self._database, self._server, event.id):
                score = "" if each.score is None else encoder.decimal(each.score)
                void = each.voided_by is not None
                given = (0, 0) if void else (each.points, each.title)
                voided = int(void), escape_cell(each.voided_by or "")
                player = each.rank, escape_cell(each.name), score
                rows.append(encoder.encode((*about, *player, *given, *voided)))
        return await self._file("results", rows)


class ExportCog(RoutedCog):
    group = "server"

    @app_commands.command(description=N_("Download this server's standings as CSV files."))
    @app_commands.describe(period=N_("Only the results of one year or month, such as 2027-03."))
    @with_request
    async def export(
        self, request: Request, period: app_commands.Range[str, 1, 20] | None = None
    ) -> None:
        _, database, period = request._, request.database, (period or "").strip()
        request.require_permission("manage_guild")
        require(re.fullmatch("([0-9]{4}(-(0[1-9]|1[0-2]))?)?", period), Reason.PERIOD_UNREADABLE)
        held = request.interaction.app_permissions
        permissions.require_permissions(permissions.TO_ATTACH, held)
        count = await results.count(database, request.server, period, MAX_RESULTS + 1)
        require(count <= MAX_RESULTS, Reason.EXPORT_TOO_LARGE)
        await request.defer()
        export = Export(request)
        files = await export.standings(), await export.ratings(), await export.league()
        last = await export.results(period)
        require(len(last.data) <= MAX_UPLOAD_BYTES, Reason.EXPORT_TOO_LARGE)
        about = lines(
            _("**standings**: sets and rounds, for all time and for each season"),
            _("**ratings**: each player's rating now"),
            _("**league**: points and champions, for each season"),
            _("**results**: each player's place in each card night and daily deal"),
        )
        await request.send(Screen(content=about, uploads=(*files, last)))
