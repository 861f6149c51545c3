"""The people and channels in the stored databases. Made in this order, they get the same IDs."""


def cast(world):
    """Returns a casual table's channel, its players, a trainer, and the entrants."""
    channel = world.guild.create_text_channel("casual")
    trainer = world.member("Tess", manage_events=True)
    members = world.members(9)
    return channel, members[:3], trainer, members[3:]
