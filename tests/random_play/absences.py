"""People stop pressing, leave the server, and come back. Each method says what it did."""

# So that enough are left to fill a table.
MOST_ABSENT = 3


class Absences:
    def __init__(self, world, chance):
        self._world, self._chance = world, chance
        self._idle, self._left = [], []

    @property
    def active(self):
        return [p for p in self._world.people if p not in self._idle and p not in self._left]

    async def fall_idle(self):
        person = self._chance.choice(self.active)
        yield f"{person.name} stops pressing anything"
        self._idle.append(person)

    async def leave_server(self):
        person = self._chance.choice(self.active)
        yield f"{person.name} leaves the server"
        self._left.append(person)
        await self._world.leave_server(person)

    async def come_back(self):
        if absent := self._idle + self._left:
            yield self._bring_back(self._chance.choice(absent))

    async def all_come_back(self):
        for person in self._idle + self._left:
            yield self._bring_back(person)

    def _bring_back(self, person):
        if person in self._idle:
            self._idle.remove(person)
            return f"{person.name} pays attention again"
        self._left.remove(person)
        self._world.rejoin_server(person)
        return f"{person.name} joins the server again"

    def choose(self):
        absent = len(self._idle + self._left)
        if self._chance.random() < absent / MOST_ABSENT:
            return self.come_back
        return self._chance.choice((self.fall_idle, self.leave_server))
