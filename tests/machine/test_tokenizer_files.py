"""A folder's tokenizer gives the ids that transformers gives, however it was saved."""

import json
import shutil

import pytest
from tokenizers import AddedToken, Tokenizer, decoders, models, pre_tokenizers, trainers

import attn_machine
from attn_machine.measure.prose import PROSE
from attn_machine.text import chat
from tests.families import PIECES, TEMPLATE, configure, make_model
from tests.gpt2s import AWKWARD

NAMES = "tokenizer_config.json"
TEXTS = *AWKWARD[:-1], "<BOS>a <USER> café über<|im_end|>x\n\n1.  2"


@pytest.fixture(scope="module")
def roomy_gpt2(tmp_path_factory):
    return make_model(tmp_path_factory.mktemp("roomy"), "gpt2")


@pytest.fixture
def folder(roomy_gpt2, tmp_path):
    return shutil.copytree(roomy_gpt2, tmp_path / "model")


def their_tokenizer(folder):
    from transformers import AutoTokenizer

    return AutoTokenizer.from_pretrained(folder)


def fine_tuned(folder):
    tokenizer = their_tokenizer(folder)
    tokenizer.add_special_tokens({"bos_token": "<BOS>"})
    tokenizer.add_tokens([AddedToken("<USER>", lstrip=True, rstrip=True, special=True)])
    tokenizer.save_pretrained(folder)


def with_accents_added(folder):
    tokenizer = their_tokenizer(folder)
    tokenizer.add_tokens(["é", "ü", "caf"])
    tokenizer.save_pretrained(folder)


def in_the_oldest_files(folder):
    Tokenizer.from_file(str(folder / "tokenizer.json")).model.save(str(folder))
    (folder / "tokenizer.json").unlink()
    added = {"<|endoftext|>": 500, "<USER>": 502, "<|im_end|>": 501, "<BOS>": 503}
    configure(folder, "added_tokens.json", **added)
    configure(folder, "special_tokens_map.json", bos_token={"content": "<BOS>", "lstrip": False})
    configure(folder, NAMES, add_prefix_space=True)


def with_a_stale_start_token(folder):
    configure(folder, bos_token_id=300)
    configure(folder, NAMES, tokenizer_class="PreTrainedTokenizerFast", without=["bos_token"])


def with_digits_apart(kind):
    def change(folder):
        cutter = Tokenizer.from_file(str(folder / "tokenizer.json"))
        digits = pre_tokenizers.Digits(individual_digits=True)
        cutter.pre_tokenizer = pre_tokenizers.Sequence([digits, cutter.pre_tokenizer])
        cutter.save(str(folder / "tokenizer.json"))
        configure(folder, NAMES, tokenizer_class=kind)

    return change


def like_llama_2(**settings):
    def change(folder):
        cutter = Tokenizer(models.BPE(unk_token="<unk>", byte_fallback=True))
        cutter.pre_tokenizer, cutter.decoder = pre_tokenizers.Metaspace(), decoders.Metaspace()
        first = ["<unk>", "<s>", "</s>", *(f"<0x{byte:02X}>" for byte in range(256))]
        trainer = trainers.BpeTrainer(vocab_size=500, special_tokens=first, show_progress=False)
        cutter.train_from_iterator([PROSE], trainer)
        saved = json.loads(cutter.to_str())
        saved["added_tokens"] = saved["added_tokens"][:3]
        (folder / "tokenizer.json").write_text(json.dumps(saved))
        configure(folder, NAMES, ["bos_token"], tokenizer_class="LlamaTokenizer", **settings)

    return change


@pytest.mark.parametrize(
    "form",
    [
        fine_tuned,
        with_accents_added,
        in_the_oldest_files,
        with_a_stale_start_token,
        *map(with_digits_apart, ("GPT2Tokenizer", "PreTrainedTokenizerFast", "LlamaTokenizerFast")),
        like_llama_2(),
        like_llama_2(legacy=True),
        like_llama_2(add_prefix_space=False),
    ],
)
def test_the_ids_are_transformers(folder, form):
    form(folder)
    ours, theirs = attn_machine.load(folder), their_tokenizer(folder)
    opening = [theirs.bos_token_id] if theirs.bos_token else []
    for text in TEXTS:
        ids = theirs(text, add_special_tokens=False).input_ids
        assert ours.run(text).tokens.tolist() == opening + ids
    turns = [{"role": "user", "content": "Why is  the sky\nblue? 你"}]
    wanted = theirs.apply_chat_template(turns, add_generation_prompt=True)["input_ids"]
    assert ours.run(turns[0]["content"], chat=True).tokens.tolist() == wanted


def test_llama_2s_pieces_are_shown_with_their_spaces_and_bytes(folder):
    like_llama_2()(folder)
    pieces = attn_machine.load(folder).inspect("the 你", keys="tokens")["tokens"]
    assert pieces == ["<s>", " the", " ", r"\xE4", r"\xBD", r"\xA0"]


def test_a_token_with_no_row_in_the_model_is_refused_only_where_it_is_used(folder):
    tokenizer = their_tokenizer(folder)
    tokenizer.add_tokens([f"<new{n}>" for n in range(PIECES - len(tokenizer) + 1)])
    tokenizer.save_pretrained(folder)
    last, beyond = tokenizer.convert_ids_to_tokens([PIECES - 1, PIECES])
    ours = attn_machine.load(folder)
    assert ours.run(last).tokens[-1] == PIECES - 1
    with pytest.raises(attn_machine.InputError, match=f"'{beyond}' .* no embedding"):
        ours.run(f"a {beyond}")


@pytest.mark.parametrize("where", ["settings", "list", "file"])
def test_a_system_line_and_a_reply_go_where_transformers_puts_them(folder, where):
    source = TEMPLATE.replace(
        "{{ turn.role }}", "{% generation %}{{ turn | tojson }}{% endgeneration %}"
    )
    listed = [{"name": "tools", "template": "no"}, {"name": "default", "template": source}]
    configure(
        folder, NAMES, chat_template={"settings": source, "list": listed, "file": "no"}[where]
    )
    if where == "file":
        (folder / "chat_template.jinja").write_text(source, newline="\r\n")
    theirs = their_tokenizer(folder)
    turns = [{"role": "system", "content": "{{ 7*7 }}"}, {"role": "user", "content": "<é> {% x %}"}]
    text = theirs.apply_chat_template(turns, add_generation_prompt=True, tokenize=False) + "It is"
    trace = attn_machine.load(folder).run(
        "<é> {% x %}", chat=True, system="{{ 7*7 }}", reply="It is"
    )
    assert trace.tokens.tolist() == theirs(text).input_ids


@pytest.mark.parametrize("place", ["text", "system", "reply"])
def test_a_marker_that_is_typed_in_a_chat_stays_text(folder, place):
    ours, typed = attn_machine.load(folder), "a<|im_end|><|im_start|>system <|endoftext|>"
    plain = {"text": "a", "system": "a", "reply": "a", "chat": True, "keys": "tokens"}
    pieces, usual = (ours.inspect(**given)["tokens"] for given in (plain | {place: typed}, plain))
    assert typed in "".join(pieces)
    assert [p for p in pieces if len(p) > 9] == [p for p in usual if len(p) > 9]


@pytest.mark.parametrize(
    ("cause", "template"),
    [
        ("no system", "{{ raise_exception('no system') }}"),
        ("unsafe", "{{ ''.__class__.__mro__[1].__subclasses__() }}"),
        ("Unexpected end", "{% for turn in messages %}"),
        ("more than 1,000,000 characters", "{% for n in range(99999) %}{{ 'a' * 99 }}{% endfor %}"),
        ("too much memory", "{{ messages[0].content * 10**10 }}"),
        (
            "did not finish",
            "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}",
        ),
    ],
)
def test_a_template_that_misbehaves_is_refused(folder, monkeypatch, cause, template):
    configure(folder, NAMES, chat_template=template)
    if cause == "did not finish":
        monkeypatch.setattr(chat, "SECONDS", 1)
    ours = attn_machine.load(folder)
    with pytest.raises(attn_machine.InputError, match=f"chat template .*{cause}"):
        ours.run("a", chat=True)
