"""Names and finds the copies that the bot keeps of the database before a migration or a restore."""

import logging
import re
from itertools import count
from pathlib import Path

from bot.storage import files

log = logging.getLogger(__name__)

KEPT_DAYS = 14


def pre_migration_path(path: Path, number: int) -> Path:
    return Path(f"{path}.before-{number}")


def next_replaced_path(path: Path) -> Path:
    names = (Path(f"{path}.replaced-{number}") for number in count(1))
    return next(name for name in names if not files.existing_part(name))


def is_copy_of(path: Path, file: Path) -> bool:
    return bool(re.fullmatch(rf"{re.escape(str(path))}\.(before|replaced)-\d+", str(file)))


def copies_of(path: Path) -> list[Path]:
    found = (file for file in path.parent.glob("*") if is_copy_of(path, file))
    return sorted(file for file in found if file.is_file() and not file.is_symlink())


def non_private_files(path: Path) -> list[Path]:
    """Return the files of a database and of its copies that other users can access."""
    return [file for each in (path, *copies_of(path)) for file in files.non_private_files(each)]


def make_private(path: Path) -> None:
    """Make the files private. Earlier releases left them readable for every user."""
    for file in non_private_files(path):
        try:
            file.chmod(files.PRIVATE)
        except OSError as error:
            log.warning("%s is open to other users and stays so (%s)", file, error.strerror)
        else:
            log.info("%s was open to other users, and is now private", file)
