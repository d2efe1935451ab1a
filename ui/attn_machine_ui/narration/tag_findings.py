"""What the tags say, and whether the thread has found the one that names the silver letter."""

from attn_machine.exhibit.measuring.tags import tags, tested
from attn_machine.exhibit.traits import has_one_layer
from attn_machine_ui.i18n.words import percent
from attn_machine_ui.narration.captions import Facts, Figures


def tag_read(facts: Facts) -> str:
    tag = tags(facts.state).get(facts.asker)
    if tag is None:
        return facts.say("finding.no_tag")
    entry = "tag_blank" if tag.token is None else "tag_right" if tag.right else "tag_wrong"
    return facts.say(
        f"finding.{entry}",
        noted=facts.words.symbol(tag.symbol or " "),
        sure=percent(tag.sure),
        before=facts.letter(facts.asker - 1),
    )


def tag_sought(facts: Facts) -> str:
    state, tokens = facts.state, facts.scene.inputs.tokens
    if has_one_layer(state.machine):
        return facts.say("finding.tags_unread")
    end = state.thread_end(facts.asker)
    if end is None:
        return facts.say(
            "news.idle" if facts.scene.selection.lifted else "news.lowered",
            **facts.about_key(facts.head),
        )
    found = {
        place: tag.token == tokens[facts.asker].id
        for place, tag in tags(state).items()
        if place <= facts.asker
    }
    if not found.get(end):
        return facts.say("finding.tag_passed" if any(found.values()) else "finding.tag_lacking")
    heeded = tokens[end].id == facts.best.token
    return facts.say(
        "finding.tag_found" if heeded else "finding.tag_unheeded", wearer=facts.letter(end)
    )


def copies_by_tag(facts: Facts) -> bool:
    """The thread ends under a tag that names the silver letter, and its wearer is the guess."""
    ids, end = facts.scene.inputs.ids, facts.state.thread_end(facts.asker)
    is_unread = end is None or has_one_layer(facts.state.machine)
    tag = None if is_unread else tags(facts.state).get(end or 0)
    return tag is not None and (tag.token, ids[end or 0]) == (ids[facts.asker], facts.best.token)


def tag_figures(facts: Facts) -> Figures:
    right, count = tested(facts.state)
    return {"right": right, "count": count, "share": percent(right / count)}
