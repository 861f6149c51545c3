"""A server's admins run its league from here: seasons, the champion's role, moderation and export.

The points themselves are given by card nights and daily deals, and shown by `cogs.standings`.
"""
