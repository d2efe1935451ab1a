"""`attn-machine report`: what a machine can do, measured afresh from its last step's weights."""

import json
from argparse import Namespace
from dataclasses import asdict

from attn_machine.measure.big_report import BigReport, measure_big
from attn_machine.measure.diet import DietChange
from attn_machine.measure.report import Report, measure
from attn_machine.measure.roles import BIG_ROLES, NO_ROLE, ROLES, WRITES
from attn_machine_ui.commands.flags import machine_from
from attn_machine_ui.commands.question import BOTH_NUMBERINGS


def run(options: Namespace) -> int:
    machine = machine_from(options)
    if not machine.has_record:
        big = measure_big(machine)
        print(json.dumps(asdict(big)) if options.json else _big_in_words(big))
    else:
        report = measure(machine)
        print(json.dumps(asdict(report)) if options.json else _in_words(report))
    return 0


def _big_in_words(report: BigReport) -> str:
    lines = [f"{report.machine}: {report.parameters:,} parameters", ""]
    lines.append(f"{report.copy:6.1%} of repeated random tokens copied")
    for without in report.copy_without:
        lines.append(f"{without.copy:6.1%} without {without.group}: {' '.join(without.pulled)}")
    columns = "".join(f"{name:>10}" for name in (*BIG_ROLES, WRITES))
    lines += ["", f"{'Head':8}{'Papers':8}{'Role':10}{columns}"]
    for role in (role for role in BIG_ROLES if role != "start"):
        heads = [head for head in report.heads if head.role == role]
        for head in sorted(heads, key=lambda head: -head.shares[role]):
            shares = "".join(f"{head.shares[each]:10.0%}" for each in BIG_ROLES)
            lines.append(f"{head.name:8}{head.paper_name:8}{role:10}{shares}{head.writes:+10.2f}")
    roles = [head.role for head in report.heads]
    rest = (
        f"{roles.count('start')} more heads rest on the first token, and {roles.count(NO_ROLE)} "
        "fit none of these roles. --json lists them all."
    )
    against = [
        f"{head.name} ({head.paper_name})"
        for head in report.heads
        if head.shares["induction"] > BIG_ROLES["induction"] and head.role != "induction"
    ]
    lines += ["", "The last column is what a head adds to the logit of what came next last time."]
    if against:
        lines.append(f"These look there, but do not write for it: {' '.join(against)}.")
    return "\n".join([*lines, rest, BOTH_NUMBERINGS])


def _in_words(report: Report) -> str:
    jump = report.jump
    lines = [
        f"{report.machine}: {report.parameters:,} parameters, {report.step:,} steps, "
        f"{len(report.curve)} of them recorded",
        f"Held-out loss   {report.curve[-1].loss:.2f} nats",
        f"Copy test       {report.copy:.1%}",
        f"Own-word test   {report.own_word:.1%}",
        f"First names     {report.names:.1%} finished",
        f"Everyday words  {report.words:.1%} finished",
        f"Moved threads   {report.fooled:.1%} fool it",
        f"Steepest gain   {100 * jump.gain:.1f} points, steps {jump.start:,} to {jump.end:,}",
        *([_diet_in_words(report.diet_change)] if report.diet_change else []),
        "",
        f"{'Head':6}{'Role':10}{''.join(f'{role:>10}' for role in ROLES)}   Copying when pulled",
    ]
    for head in report.heads:
        shares = "".join(f"{head.shares[role]:10.0%}" for role in ROLES)
        lines.append(f"{head.name:6}{head.role:10}{shares}   {head.copy_when_pulled:6.1%}")
    lines += ["", "Targets"]
    for target in report.targets:
        verdict = "met   " if target.met else "MISSED"
        lines.append(f"  {verdict}  {target.measure}: {target.measured} (wanted: {target.wanted})")
    return "\n".join(lines)


def _diet_in_words(change: DietChange) -> str:
    cost = "" if change.cost is None else f", for {change.cost:+.2f} nats of held-out loss"
    return f"Diet changed    after step {change.step:,}{cost}"
