# This image has not been built or run. To try it:
#   docker build -t kwikslag .
#   docker run -d --restart on-failure:20 --env-file .env -v kwikslag:/data kwikslag
# Keep the cap on restarts: Discord resets a bot's token at 1,000 logins a day.
# Docker does not strip quotes from an env file, so leave them out.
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
