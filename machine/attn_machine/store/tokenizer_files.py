"""A folder's tokenizer, put together so that it gives the ids that transformers 5 gives.

That library takes only the vocabulary and the merges from the files if the folder names one of its
own classes, which then brings its own way of cutting a text into words.
"""

import json
import os
from pathlib import Path
from typing import Any, NamedTuple

from tokenizers import AddedToken, Regex, Tokenizer, normalizers
from tokenizers import pre_tokenizers as cutting
from tokenizers.models import BPE

from attn_machine.errors import InputError
from attn_machine.store.catalogue import TOKENIZER
from attn_machine.store.families.family import Family
from attn_machine.store.families.llama import Qwen2
from attn_machine.store.folder_files import read_json, read_text
from attn_machine.text.chat import Template
from attn_machine.text.pieces import END_OF_TEXT, PieceTokenizer

VOCABULARY, MERGES = "vocab.json", "merges.txt"
OTHER_KINDS = {"vocab.txt": "WordPiece", "tokenizer.model": "SentencePiece"}
AS_SAVED = "PreTrainedTokenizer", "TokenizersBackend"
QWEN_WORDS = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}| ?[^\s\p{L}\p{N}]+[\r\n]*"
    r"|\s*[\r\n]+|\s+(?!\S)|\s+"
)
# Each class has these special tokens unless the folder names others.
CLASSES = {
    "GPT2Tokenizer": dict.fromkeys(("bos_token", "eos_token", "unk_token"), END_OF_TEXT),
    "Qwen2Tokenizer": dict.fromkeys(("eos_token", "unk_token", "pad_token"), END_OF_TEXT),
    "LlamaTokenizer": {"bos_token": "<s>", "eos_token": "</s>", "unk_token": "<unk>"},
    **{name: {} for name in AS_SAVED},
}
FLAGS = "single_word", "lstrip", "rstrip", "normalized", "special"


class _Files(NamedTuple):
    folder: Path
    saved: dict[str, Any]  # `tokenizer.json`
    settings: dict[str, Any]  # `tokenizer_config.json`


def read_tokenizer(
    folder: Path, config: dict[str, Any], family: Family, start: bool
) -> PieceTokenizer:
    try:
        return _assembled(folder, config, family, start)
    except (InputError, KeyboardInterrupt, SystemExit, MemoryError):
        raise
    except BaseException as error:  # The library's Rust may panic, and a panic is no Exception.
        raise InputError(f"the tokenizer in {folder} cannot be read: {error}") from error


def _assembled(folder: Path, config: dict[str, Any], family: Family, start: bool) -> PieceTokenizer:
    settings, saved = read_json(folder / "tokenizer_config.json"), _saved(folder)
    if "added_tokens_decoder" not in settings:
        settings |= read_json(folder / "special_tokens_map.json")
    kind = settings.get("tokenizer_class") or config.get("tokenizer_class") or family.TOKENIZER
    kind = Qwen2.TOKENIZER if type(family) is Qwen2 else kind.removesuffix("Fast")
    saved_as_bytes = "ByteLevel" in json.dumps([saved.get("pre_tokenizer"), saved.get("decoder")])
    if kind == "LlamaTokenizer" and saved_as_bytes:
        kind = AS_SAVED[0]
    of_bytes = saved_as_bytes if kind in AS_SAVED else kind != "LlamaTokenizer"
    if (model := saved["model"].get("type", "BPE")) != "BPE" or kind not in CLASSES:
        raise _other_kind(folder, kind if model == "BPE" else f"{model} tokenizer")
    vocabulary, files = saved["model"]["vocab"], _Files(folder, saved, CLASSES[kind] | settings)

    added = _added_tokens(files)
    letters = set("".join(vocabulary.keys() - added.keys()))
    if "" in vocabulary or (of_bytes and not letters <= set(cutting.ByteLevel.alphabet())):
        raise _other_kind(folder, "vocabulary that is not written in bytes")
    if not of_bytes and "<0x80>" not in vocabulary:
        raise _other_kind(folder, "vocabulary that cannot spell every text")
    largest = max(number for piece, number in vocabulary.items() if piece not in added)
    if largest >= family.vocab_size:
        raise InputError(
            f"the tokenizer in {folder} is some other model's: it has {largest + 1:,} pieces, "
            f"and the model {family.vocab_size:,}"
        )
    # Tokens are sometimes added to a tokenizer but not to the model, which has no row for them.
    new = [piece for piece in added if piece not in vocabulary]
    rowless = new[max(0, family.vocab_size - len(vocabulary)) :]
    rowless += [piece for piece in added if vocabulary.get(piece, 0) >= family.vocab_size]
    usable = [token for piece, token in added.items() if piece not in rowless]

    named = {
        key: _content(token)
        for key, token in files.settings.items()
        if key.endswith("_token") and isinstance(token, str | dict)
    }
    source = _template(files)
    ends = read_json(folder / "generation_config.json").get(
        "eos_token_id", config.get("eos_token_id")
    )
    return PieceTokenizer(
        _cutter(kind, files),
        usable,
        family.vocab_size,
        of_bytes=of_bytes,
        start=named.get("bos_token") if start else None,
        ends=[named.get("eos_token"), *(ends if isinstance(ends, list) else [ends])],
        rowless=rowless,
        template=Template(source, named, folder) if source else None,
    )


def _other_kind(folder: Path, kind: str) -> InputError:
    return InputError(
        f"{folder} has a {kind}: only the BPE tokenizers of GPT-2, Llama and Qwen can be read, "
        f"from {TOKENIZER}, or from {VOCABULARY} and {MERGES}"
    )


def _saved(folder: Path) -> dict[str, Any]:
    if os.path.exists(folder / TOKENIZER):
        return dict(json.loads(read_text(folder / TOKENIZER)))
    if all(os.path.exists(folder / name) for name in (VOCABULARY, MERGES)):
        model = BPE.from_file(str(folder / VOCABULARY), str(folder / MERGES))
        return dict(json.loads(Tokenizer(model).to_str()))
    for name, kind in OTHER_KINDS.items():
        if os.path.exists(folder / name):
            raise _other_kind(folder, f"{kind} tokenizer ({name})")
    raise InputError(
        f"{folder} has no tokenizer: it needs {TOKENIZER}, or {VOCABULARY} and {MERGES}"
    )


def _cutter(kind: str, files: _Files) -> Tokenizer:
    """It has no added tokens yet."""
    if kind in AS_SAVED:
        return Tokenizer.from_str(json.dumps(files.saved | {"added_tokens": []}))
    saved, is_llama = files.saved["model"], kind == "LlamaTokenizer"
    merges: Any = [
        tuple(pair.split(" ") if isinstance(pair, str) else pair) for pair in saved["merges"]
    ]
    cutter = Tokenizer(BPE(saved["vocab"], merges, byte_fallback=is_llama))
    spaced = files.settings.get("add_prefix_space")
    if is_llama:
        when = "never" if spaced is False else "always" if files.settings.get("legacy") else "first"
        cutter.pre_tokenizer = cutting.Metaspace(prepend_scheme=when, split=False)
    elif kind == Qwen2.TOKENIZER:
        cutter.normalizer = normalizers.NFC()
        into_bytes = cutting.ByteLevel(add_prefix_space=bool(spaced), use_regex=False)
        cutter.pre_tokenizer = cutting.Sequence(
            [cutting.Split(Regex(QWEN_WORDS), "isolated"), into_bytes]
        )
    else:
        cutter.pre_tokenizer = cutting.ByteLevel(add_prefix_space=bool(spaced))
    return cutter


def _added_tokens(files: _Files) -> dict[str, AddedToken]:
    """They come in the order of their ids, from whichever files list them."""
    folder, saved, settings = files
    listed = settings.get("added_tokens_decoder")
    entries = {token["id"]: token for token in saved.get("added_tokens", ())}
    if listed is None:
        older = read_json(folder / "added_tokens.json")
        entries = {number: {"content": piece} for piece, number in older.items()} | entries
    else:
        entries |= {int(number): token for number, token in listed.items()}
    added = {entries[number]["content"]: entries[number] for number in sorted(entries)}

    extra = settings.get("extra_special_tokens") or settings.get("additional_special_tokens") or []
    named = [token for key, token in settings.items() if key.endswith("_token")]
    for token in (*named, *(extra.values() if isinstance(extra, dict) else extra)):
        if isinstance(token, str | dict):
            own = token if isinstance(token, dict) else {}
            added[_content(token)] = added.get(_content(token), own) | {"special": True}
    return {
        piece: AddedToken(piece, **{flag: token[flag] for flag in FLAGS if flag in token})
        for piece, token in added.items()
        if piece
    }


def _content(token: str | dict[str, Any]) -> str:
    return str(token["content"] if isinstance(token, dict) else token)


def _template(files: _Files) -> str | None:
    if os.path.exists(path := files.folder / "chat_template.jinja"):
        return read_text(path).replace("\r\n", "\n")
    source = files.settings.get("chat_template")
    if isinstance(source, list):
        source = {each["name"]: each["template"] for each in source}.get("default")
    return source if isinstance(source, str) else None
