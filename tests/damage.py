"""Ways of damaging a file at random, for `fuzz.py`."""

import json
import re

VALUES = [
    "0", "-1", "1e999", "nan", "true", "null", '""', '"none"', "[]", "[[]]", "{}", "1.5", "64",
    "99999999999", "9" * 5000, "0x" + "f" * 5000, "[" * 3000, "1979-05-27", '"\\u0000"', '"{x.y}"',
    '"' + "a" * 5000 + '"', '"/"', '"' + "a/" * 400 + '"', "[1, 2]", '["a"]', '"*"',
]  # fmt: skip
JSON_VALUES = [
    None, 0, 0.5, 1, "", " ", "a", "##", "你", "\0", "..", "F16", "BF16", "WordLevel", [], {},
    {"type": "Lowercase"}, {"type": "Whitespace"}, {"type": "Sequence"},
    {"type": "Strip", "strip_left": True, "strip_right": True}, {"type": "Prepend", "prepend": "a"},
    {"type": "Precompiled", "precompiled_charsmap": ""},
]  # fmt: skip
LINES = [
    "", "[[stop]]", "[[ 'Stop' ]]", "# [[stop]]", "[stop.notes]", "[stop.prose]", "[stop.caption]",
    'notes = """\n[[stop]]\n# """', "notes = 'C:\\new'", 'notes = "C:\\users"', "notes = {}",
    'title.ZH = "a"', 'prose.en = "a"', 'instruction.fr = "a"', "sheet = {}", "sheet.step = 1",
    "# \u2028", "#\x85", "pull = [\n# none\n]",
]  # fmt: skip
TAGS = [
    "", "{{ messages }}", "{{ messages[9].content }}", "{{ messages[0].content * 2 }}",
    "{{ 1 / 0 }}",
    "{{ raise_exception('no') }}", "{{ 'a ' * 900 }}", "{{ 'a' * 10**9 }}", "{{ bos_token }}",
    "{{ messages | tojson }}", "{{ messages.__class__ }}", "{% include 'other' %}", "{% break %}",
    "{% macro f() %}{{ f() }}{% endmacro %}{{ f() }}", "{{ '\\ud800' }}", "{{ '\\x00' }}",
    "{{ strftime_now('%Y') }}", "{% set messages = [] %}", "\ue000", "<|im_end|>", "你",
]  # fmt: skip
_VALUE = re.compile(rb"""(?<=[=:,\[]) ?(-?[0-9][0-9.e-]*|"[^"\n]*"|true|false|\[[^][]*\])""")


def damaged(rng, data):
    for _ in range(rng.choice((1, 1, 2, 5))):
        at, kind = rng.randrange(len(data) + 1), rng.random()
        values = list(_VALUE.finditer(data))
        if kind < 0.6 and values:
            value = rng.choice(values)
            data = data[: value.start()] + rng.choice(VALUES).encode() + data[value.end() :]
        elif kind < 0.8:
            data = data[:at] + rng.randbytes(rng.randint(1, 4)) + data[at + rng.randint(0, 4) :]
        elif kind < 0.9:
            data = data[:at] + data[rng.randrange(at + 1) : at] * rng.choice((1, 20)) + data[at:]
        else:
            data = data[:at]
    return data


def damaged_json(rng, data):
    """Mostly left as JSON, with a value changed or gone, so that the checks behind it are tried."""
    if rng.random() < 0.2:
        return damaged(rng, data)
    whole = json.loads(data)
    holder, key = [whole], 0
    while isinstance(value := holder[key], dict | list) and value:
        if value is not whole and rng.random() < 0.15:
            break
        holder, key = (
            value,
            rng.choice(list(value if isinstance(value, dict) else range(len(value)))),
        )
    if rng.random() < 0.15:
        del holder[key]
    elif isinstance(value, bool):
        holder[key] = not value
    elif isinstance(value, int):
        holder[key] = rng.choice((0, 1, -1, value - 1, value + 1, 2 * value, 2**32 - 1, 2**64))
    else:
        holder[key] = rng.choice(JSON_VALUES)
    return json.dumps(whole).encode()


def damaged_tensors(rng, data, damage_header=damaged_json):
    """Mostly within the header, whose length is kept true so that the damage is reached."""
    if rng.random() < 0.15:
        end = rng.choice((2000, len(data)))  # looking for values among all the weights is slow
        return damaged(rng, data[:end]) + data[end:]
    end = 8 + int.from_bytes(data[:8], "little")
    header = damage_header(rng, data[8:end])
    return len(header).to_bytes(8, "little") + header + data[end:]


def damaged_description(rng, header):
    if rng.random() < 0.5:
        return damaged(rng, header)
    fields = json.loads(header)
    described = damaged(rng, fields["__metadata__"]["attn_machine"].encode())
    fields["__metadata__"]["attn_machine"] = described.decode(errors="replace")
    return json.dumps(fields).encode()


def restyled(rng, data):
    """Line by line, as another hand might have written it, so that most reach the editor."""
    lines = data.split(b"\n")
    for _ in range(rng.choice((1, 2, 5))):
        at = rng.randrange(len(lines))
        line = lines.pop(at)
        lines[at:at] = rng.choice(
            [
                [],
                [line, rng.choice(LINES).encode()],
                [line, rng.choice(lines)],
                [re.sub(rb"\w+", lambda key: key[0].upper(), line, count=1)],
                [re.sub(rb"\w+", rb'"\g<0>"', line, count=1)],
                [b"\t" + line + rng.choice((b"\r", b" # [[stop]]", "\u3000".encode()))],
                [line.replace(b'"', rng.choice(("'", "'''", '"""', "“")).encode())],
                [damaged(rng, line)],
            ]
        )
    return b"\n".join(lines)


def damaged_template(rng, data):
    """Mostly with a whole tag added or gone, so that what is left is still run."""
    if rng.random() < 0.2:
        return damaged(rng, data)
    parts = re.split(rb"(\{[{%].*?[%}]\})", data)
    for _ in range(rng.choice((1, 1, 3))):
        at = rng.randrange(len(parts))
        parts[at : at + rng.randint(0, 1)] = [rng.choice(TAGS).encode()]
    return b"".join(parts)
