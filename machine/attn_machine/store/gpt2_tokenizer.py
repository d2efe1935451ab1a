"""The tokenizer of a Hugging Face folder, in either of the two forms that GPT-2's is saved in."""

import os
from pathlib import Path

import tokenizers
from tokenizers.pre_tokenizers import ByteLevel

from attn_machine.errors import InputError
from attn_machine.files import decode_text, read_bytes
from attn_machine.store.catalogue import TOKENIZER
from attn_machine.store.gpt2_config import Config
from attn_machine.text.pieces import PieceTokenizer

VOCABULARY, MERGES = "vocab.json", "merges.txt"
END_OF_TEXT = "<|endoftext|>"
LIMIT_MB = 50


def read_tokenizer(folder: Path, config: Config, start: bool) -> PieceTokenizer:
    cutter = _cutter(folder)
    pieces = cutter.get_vocab(with_added_tokens=False)
    for added in cutter.get_added_tokens_decoder().values():
        pieces.pop(added.content, None)
    # A vocabulary of bytes has every byte, so it can spell any text, and has nothing else.
    if not isinstance(cutter.decoder, tokenizers.decoders.ByteLevel) or (
        set("".join(pieces)) != set(ByteLevel.alphabet()) or "" in pieces
    ):
        raise InputError(
            f"{folder} has another kind of tokenizer than GPT-2's, which is byte-level BPE"
        )
    if (largest := max(pieces.values())) >= config.vocab_size:
        raise InputError(
            f"the tokenizer in {folder} is some other model's: it has {largest + 1:,} pieces, "
            f"and the model {config.vocab_size:,}"
        )
    # A model that was trained afresh often keeps GPT-2's number for this token, unused.
    candidates = config.bos_token_id, cutter.token_to_id(END_OF_TEXT)
    first = next((n for n in candidates if n is not None and 0 <= n < config.vocab_size), None)
    return PieceTokenizer(cutter, config.vocab_size, first if start else None)


def _cutter(folder: Path) -> tokenizers.Tokenizer:
    whole, vocabulary, merges = (folder / name for name in (TOKENIZER, VOCABULARY, MERGES))
    if not os.path.exists(whole) and not (os.path.exists(vocabulary) and os.path.exists(merges)):
        raise InputError(
            f"{folder} has no tokenizer: it needs {TOKENIZER}, or {VOCABULARY} and {MERGES}"
        )
    try:
        if os.path.exists(whole):
            text = decode_text(read_bytes(whole, "tokenizer", LIMIT_MB), whole)
            return tokenizers.Tokenizer.from_str(text)
        cutter = tokenizers.Tokenizer(tokenizers.models.BPE.from_file(str(vocabulary), str(merges)))
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # the library's Rust may panic, and a panic is no Exception
        raise InputError(f"the tokenizer in {folder} cannot be read: {error}") from error
    cutter.pre_tokenizer = ByteLevel(add_prefix_space=False)
    cutter.decoder = tokenizers.decoders.ByteLevel()
    return cutter
