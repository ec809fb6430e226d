"""A soak's outcome, for a person."""

import statistics
from collections import Counter, defaultdict

from tests.soak import checker
from tests.soak.evidence import Kind


def answers(evidence):
    """(kind, seconds waited) for each acknowledged message that was answered."""
    pairs = ((each, checker.answer_to(each, chat.received)) for chat in evidence.chats for each in chat.written)
    return [(answer[0], answer[1] - each.at) for each, answer in pairs if each.acknowledged and answer]


def report(outcome):
    evidence, chats = outcome.evidence, outcome.evidence.chats
    answered, found = answers(evidence), checker.violations(evidence)
    waits = [seconds for _, seconds in answered] or [0]
    crises = [seconds for kind, seconds in answered if kind is Kind.CRISIS]
    kinds = Counter(checker.kind_of(each.text) for chat in chats for each in chat.received)
    repeated = sum(copies > 1 for chat in chats for copies in checker.copies_of_stamps(chat).values())
    dearest = sorted(checker.dollars_by_trader(evidence.model_calls).values(), reverse=True)[:3]
    rows = {
        "faults": f"{outcome.struck.total()} in {outcome.fault_seconds:.0f} s",
        **{f"  {kind}": count for kind, count in sorted(outcome.struck.items())},
        "found nothing to strike": _listed(outcome.missed),
        "left out on this machine": ", ".join(outcome.left_out) or "none",
        "starts that failed under a fault": outcome.failed_starts,
        "traders": len(chats),
        "webhook answers": _listed(outcome.webhook_statuses).replace("None", "none"),
        "messages acknowledged": sum(each.acknowledged for chat in chats for each in chat.written),
        "answered by": _listed(Counter(kind for kind, _ in answered)),
        "wait for an answer": f"median {statistics.median(waits):.1f} s, longest {max(waits):.0f} s",
        "wait for a crisis reply": ", ".join(f"{seconds:.1f} s" for seconds in crises),
        "model's replies that were repeated": repeated,
        "fills acknowledged": sum(len(chat.fills) for chat in chats),
        **_unprompted(evidence),
        "changes at Stripe": f"{sum(len(chat.stripe_statuses[1:]) for chat in chats)}, with "
        f"{kinds[Kind.PAYMENT_NOTICE]} payment notices and {kinds[Kind.FAREWELL]} farewells",
        "model calls": len(evidence.model_calls),
        "dearest traders": ", ".join(f"${dollars:.3f}" for dollars in dearest),
        "searched for traders' words": f"{sum(map(len, evidence.public.values())) / 1e6:.1f} MB",
        "last fault to all caught up": f"{outcome.recovery_seconds:.0f} s",
    }
    lines = [f"{name:38}{value}" for name, value in rows.items()]
    for check in checker.CHECKS:
        lines.append(f"{'FAILED' if check.__name__ in found else 'ok':8}{check.__name__.replace('_', ' ')}")
        lines += [f"          {violation}" for violation in found.get(check.__name__, ())]
    return "\n".join(lines)


def _unprompted(evidence):
    fates, listed = defaultdict(Counter), Counter()
    for _, owed, fate, _ in checker.fates(evidence):
        name = "touchpoint" if owed.name in checker.TOUCHPOINTS else "rule message" if ":" in owed.name else owed.name
        fates[name][fate] += 1
    rows = {}
    for name, counts in sorted(fates.items()):
        lines = (f"{count:5} {fate}" for fate, count in counts.most_common())
        rows[f"{name}s due"] = f"\n{'':38}".join([str(counts.total()), *lines])
    for each in evidence.announcements:
        listed.update(each.outcomes)
    arrived = sum(len(checker.reached_by(each, evidence)) for each in evidence.announcements)
    return rows | {"announcements": f"{len(evidence.announcements)}; {arrived} arrived; listed as {_listed(listed)}"}


def _listed(counts):
    return ", ".join(f"{name}: {count}" for name, count in counts.most_common()) or "none"
