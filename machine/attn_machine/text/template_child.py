"""Fill in one chat template, with what transformers offers to it. See `chat.py`."""

import json
import sys
from datetime import datetime
from typing import Any, NoReturn

from jinja2 import TemplateError, nodes
from jinja2.ext import Extension, loopcontrols
from jinja2.parser import Parser
from jinja2.sandbox import ImmutableSandboxedEnvironment

LONGEST = 1_000_000  # characters
MOST_MEMORY = 500_000_000  # bytes


class Generation(Extension):
    """Training uses this tag to find the chatbot's own words. It adds nothing to the text."""

    tags = {"generation"}  # noqa: RUF012

    def parse(self, parser: Parser) -> list[nodes.Node]:
        next(parser.stream)
        return parser.parse_statements(("name:endgeneration",), drop_needle=True)


def refuse(message: str) -> NoReturn:
    raise TemplateError(message)


def to_json(value: object, ensure_ascii: bool = False, **how: Any) -> str:
    """Jinja's own filter would escape for HTML."""
    return json.dumps(value, ensure_ascii=ensure_ascii, **how)


def filled(source: str, given: dict[str, Any]) -> str:
    sandbox = ImmutableSandboxedEnvironment(
        trim_blocks=True, lstrip_blocks=True, extensions=[Generation, loopcontrols]
    )
    sandbox.filters["tojson"] = to_json
    sandbox.globals["raise_exception"] = refuse
    sandbox.globals["strftime_now"] = lambda form: datetime.now().strftime(form)
    text = ""
    for part in sandbox.from_string(source).generate(
        given, add_generation_prompt=True, tools=None, documents=None
    ):
        if len(text := text + part) > LONGEST:
            refuse(f"it writes more than {LONGEST:,} characters")
    return text


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        limits = MOST_MEMORY, *resource.getrlimit(resource.RLIMIT_AS)
        most = min(limit for limit in limits if limit != resource.RLIM_INFINITY)
        resource.setrlimit(resource.RLIMIT_AS, (most, most))
    try:
        print(json.dumps(filled(*json.load(sys.stdin))))
    except MemoryError:
        sys.exit("it takes too much memory")
    except Exception as error:
        sys.exit(str(error))
