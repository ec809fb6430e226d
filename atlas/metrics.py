"""Every metric that Atlas counts as it works. No label names a trader or holds their words."""

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics

disable_created_metrics()  # type: ignore[no-untyped-call]

MESSAGES = Counter("atlas_messages_received_total", "Messages from traders that were stored.", ["channel"])
ATTACHMENTS = Counter("atlas_attachments_total", "Attempts to read a voice note or a file.", ["medium", "outcome"])
FILLS = Counter("atlas_fills_total", "Live fills, by source and by what became of them.", ["source", "outcome"])
FEED_POLLS = Counter("atlas_feed_polls_total", "Polls of a broker, by what came of them.", ["source", "outcome"])
DISTRESS = Counter("atlas_distress_total", "Messages raised above `none`, by level and by who saw it.", ["level", "by"])
UNSTORED_CRISES = Counter("atlas_unstored_crises_total", "Crises that could not be stored, by their reply.", ["reply"])
TOUCHPOINTS = Counter("atlas_touchpoints_total", "Wake-ups, posted or stood down.", ["touchpoint", "outcome", "reason"])
OBJECTIVES = Counter(
    "atlas_objective_events_total",
    "Touchpoints and replies, in time or not.",
    ["objective", "outcome"],
)
TURNS = Counter("atlas_turns_total", "Committed turns, by who chose the words.", ["voice"])
TURN_EVENTS = Counter(
    "atlas_turn_events_total", "Fallbacks, refusals, faults and dropped facts in committed turns.", ["kind", "what"]
)
GIVEN_UP = Counter("atlas_given_up_total", "Work that kept failing and was given up.", ["work"])
MODEL_CALLS = Counter("atlas_model_calls_total", "Calls to the model, by how they ended.", ["outcome"])
MODEL_TOKENS = Counter("atlas_model_tokens_total", "Tokens as the API reported them.", ["kind"])
MODEL_SPEND = Counter("atlas_model_spend_dollars_total", "What model calls were charged at.", ["allowance"])
MODEL_UNKNOWN = Counter("atlas_model_unknown_total", "Things from Anthropic that Atlas does not know.", ["what"])
BUDGET_STOPS = Counter("atlas_budget_stops_total", "Traders whose budget ran out for the day.")
DELIVERIES = Counter("atlas_deliveries_total", "Attempts to send on Telegram.", ["urgency", "outcome"])
LATENESS = Histogram(
    "atlas_touchpoint_lateness_seconds",
    "From an unprompted message's due time to its delivery.",
    buckets=(1, 2, 5, 10, 30, 60, 120, 300, 900, 3600),
)
REPLY_TIME = Histogram(
    "atlas_reply_seconds",
    "From a trader's message to the delivery of its reply.",
    buckets=(0.1, 0.25, 0.5, 1, 2, 5, 10, 20, 30, 45, 60, 300),
)
JANITOR_RUNS = Counter("atlas_janitor_runs_total", "Runs of the janitor, by how its reading went.", ["outcome"])
JANITOR_FACTS = Counter("atlas_janitor_facts_total", "Facts that a turn missed and the janitor caught.")
JANITOR_REPAIRS = Counter("atlas_janitor_repairs_total", "Records rebuilt because they differed from the journal.")
BEHAVIOUR_EVALUATIONS = Counter("atlas_behaviour_evaluations_total", "Evaluations of behavioural state.", ["outcome"])
JUDGMENT_FAILURES = Counter("atlas_judgment_failures_total", "Days whose judgment signals could not be worked out.")
STRIPE_UNKNOWN = Counter("atlas_stripe_unknown_total", "Things from Stripe that Atlas does not know.", ["what"])
TELEGRAM_UNKNOWN = Counter("atlas_telegram_unknown_total", "Things from Telegram that Atlas does not know.", ["what"])
AWS_ERRORS = Counter("atlas_aws_errors_total", "Calls to S3 and KMS that failed.", ["service", "code"])
KEYS_FROM_MIRROR = Counter("atlas_keys_from_mirror_total", "Keys that the mirror gave in the key store's place.")
WEBHOOK_BACKLOG = Gauge("atlas_webhook_backlog_updates", "Updates that wait at Telegram.", ["webhook"])
WEBHOOK_FAILING = Gauge("atlas_webhook_failing", "1 while Telegram refuses it or cannot call it.", ["webhook"])
ROLES = Gauge("atlas_role", "1 for each role that this process plays.", ["role"])
MAINTENANCE = Gauge("atlas_maintenance", "1 if this process says that the roles are stopped on purpose.")
LOOP_FAILURES = Counter("atlas_loop_failures_total", "Rounds of a background loop that failed.", ["loop"])
