"""Renders the page's HTML. Templates escape everything except what `markup` has made."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from bot.demo.page import markup

FILES = Path(__file__).with_name("files")

_TEMPLATES = Environment(
    loader=FileSystemLoader(FILES), autoescape=True, trim_blocks=True, lstrip_blocks=True
)
_TEMPLATES.globals["markup"] = markup


def draw(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(f"{template}.html").render(values).strip()
