# This image has not been built or run. To try it:
#   docker build -t kwikslag .
#   docker run -d --restart unless-stopped --env-file .env -v kwikslag:/data kwikslag
# That also starts it after a reboot. If it keeps failing, the bot itself waits between logins,
# since Discord resets a bot's token at 1,000 a day.
# Docker does not strip quotes from an env file, so leave them out. To back up:
#   docker run --rm -v kwikslag:/data kwikslag backup kwikslag-monday.db
FROM python:3.13-slim

WORKDIR /src
COPY pyproject.toml README.md ./
COPY engine engine
COPY bot bot
COPY cogs cogs
COPY migrations migrations
RUN pip install --no-cache-dir . && useradd --create-home --home-dir /data kwikslag

USER kwikslag
WORKDIR /data
VOLUME /data
ENTRYPOINT ["kwikslag"]
CMD ["run"]
