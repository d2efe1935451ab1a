"""The tests of the real GPT-2 cannot go missing from CI without a word."""

import huggingface_hub
import pytest

from tests import gpt2s

SKIP, FAILURE = pytest.skip.Exception, pytest.fail.Exception


@pytest.mark.parametrize(("ci", "outcome"), [("", SKIP), ("true", FAILURE)])
def test_a_failed_download_is_a_skip_except_in_ci(monkeypatch, ci, outcome):
    def no_network():
        raise ConnectionError

    monkeypatch.setattr(huggingface_hub, "get_session", no_network)
    monkeypatch.setenv("CI", ci)
    with pytest.raises((SKIP, FAILURE), match="ConnectionError") as ending:
        gpt2s.downloaded("not/cached")
    assert ending.type is outcome
