rule_files:
  - ../../../helm/atlas/files/rules/service.yaml
evaluation_interval: 1m
tests:
  - name: a crisis pages at once, until it is acknowledged
    interval: 1m
    input_series:
      - {series: 'atlas_open_alerts{kind="crisis"}', values: 0 0 1 1 0}
    alert_rule_test:
      - alertname: AtlasCrisis
        eval_time: 1m
        exp_alerts: []
      - alertname: AtlasCrisis
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations:
              summary: "Traders who may be in crisis, with nobody yet aware: 1."
              runbook: docs/runbook.md#atlascrisis
      - alertname: AtlasCrisis
        eval_time: 4m
        exp_alerts: []

  - name: a crisis that could not be stored pages, and says whether it was answered
    interval: 1m
    input_series:
      - {series: 'atlas_unstored_crises_total{reply="delivered"}', values: 0 0 1x5}
      - {series: 'atlas_unstored_crises_total{reply="undelivered"}', values: 0x7}
    alert_rule_test:
      - alertname: AtlasCrisisUnstored
        eval_time: 1m
        exp_alerts: []
      - alertname: AtlasCrisisUnstored
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: page, reply: delivered}
            exp_annotations:
              summary: "Someone may be in crisis, and their message could not be stored. Helplines: delivered."
              runbook: docs/runbook.md#atlascrisisunstored

  - name: each of billing's alerts is a ticket
    interval: 1m
    input_series:
      - {series: 'atlas_open_alerts{kind="paid_twice"}', values: 0 1}
      - {series: 'atlas_open_alerts{kind="refunded"}', values: 0 1}
      - {series: 'atlas_open_alerts{kind="refund_failed"}', values: 0 1}
      - {series: 'atlas_open_alerts{kind="disputed"}', values: 0 1}
      - {series: 'atlas_open_alerts{kind="cancel_failed"}', values: 0 1}
      - {series: 'atlas_open_alerts{kind="subscription_unmatched"}', values: 0 1}
      - {series: 'atlas_open_alerts{kind="subscription_not_found"}', values: 0 1}
      - {series: 'atlas_open_alerts{kind="subscription_unclear"}', values: 0 1}
    alert_rule_test:
      - alertname: AtlasAlertWaiting
        eval_time: 1m
        exp_alerts:
          - exp_labels: {kind: paid_twice, severity: ticket}
            exp_annotations: &waiting
              summary: "Atlas has raised an alert that needs a person, though not at night."
              runbook: docs/runbook.md#atlasalertwaiting
          - {exp_labels: {kind: refunded, severity: ticket}, exp_annotations: *waiting}
          - {exp_labels: {kind: refund_failed, severity: ticket}, exp_annotations: *waiting}
          - {exp_labels: {kind: disputed, severity: ticket}, exp_annotations: *waiting}
          - {exp_labels: {kind: cancel_failed, severity: ticket}, exp_annotations: *waiting}
          - {exp_labels: {kind: subscription_unmatched, severity: ticket}, exp_annotations: *waiting}
          - {exp_labels: {kind: subscription_not_found, severity: ticket}, exp_annotations: *waiting}
          - {exp_labels: {kind: subscription_unclear, severity: ticket}, exp_annotations: *waiting}

  - name: so is each fault that Atlas has worked round, and each doubt about a seat
    interval: 1m
    input_series:
      - {series: 'atlas_open_alerts{kind="piece_held"}', values: 0 1}
      - {series: 'atlas_open_alerts{kind="given_up"}', values: 0 1}
      - {series: 'atlas_open_alerts{kind="document_damaged"}', values: 0 1}
      - {series: 'atlas_open_alerts{kind="set_aside"}', values: 0 1}
      - {series: 'atlas_open_alerts{kind="webhook_repaired"}', values: 0 1}
      - {series: 'atlas_open_alerts{kind="link_unopened"}', values: 0 1}
      - {series: 'atlas_open_alerts{kind="second_seat"}', values: 0 1}
      - {series: 'atlas_open_alerts{kind="newer_format"}', values: 0 1}
    alert_rule_test:
      - alertname: AtlasAlertWaiting
        eval_time: 1m
        exp_alerts:
          - {exp_labels: {kind: piece_held, severity: ticket}, exp_annotations: *waiting}
          - {exp_labels: {kind: given_up, severity: ticket}, exp_annotations: *waiting}
          - {exp_labels: {kind: document_damaged, severity: ticket}, exp_annotations: *waiting}
          - {exp_labels: {kind: set_aside, severity: ticket}, exp_annotations: *waiting}
          - {exp_labels: {kind: webhook_repaired, severity: ticket}, exp_annotations: *waiting}
          - {exp_labels: {kind: link_unopened, severity: ticket}, exp_annotations: *waiting}
          - {exp_labels: {kind: second_seat, severity: ticket}, exp_annotations: *waiting}
          - {exp_labels: {kind: newer_format, severity: ticket}, exp_annotations: *waiting}

  - name: a minor is a ticket, and a silent or unreachable trader is nothing
    interval: 1m
    input_series:
      - {series: 'atlas_open_alerts{kind="minor"}', values: 0 1 1}
      - {series: 'atlas_open_alerts{kind="gone_silent"}', values: 9x2}
      - {series: 'atlas_open_alerts{kind="unreachable"}', values: 9x2}
    alert_rule_test:
      - alertname: AtlasAlertWaiting
        eval_time: 0m
        exp_alerts: []
      - alertname: AtlasAlertWaiting
        eval_time: 1m
        exp_alerts:
          - exp_labels: {kind: minor, severity: ticket}
            exp_annotations:
              summary: "Atlas has raised an alert that needs a person, though not at night."
              runbook: docs/runbook.md#atlasalertwaiting

  - name: The month's spend nears its ceiling, until someone acknowledges it
    interval: 1m
    input_series:
      - {series: 'atlas_open_alerts{kind="model_ceiling"}', values: 0 1 0}
    alert_rule_test:
      - alertname: AtlasSpendNearCeiling
        eval_time: 0m
        exp_alerts: []
      - alertname: AtlasSpendNearCeiling
        eval_time: 1m
        exp_alerts:
          - exp_labels: {severity: ticket}
            exp_annotations:
              summary: "This month's spend on the model is near its ceiling, or on course for it."
              runbook: docs/runbook.md#atlasspendnearceiling
      - alertname: AtlasSpendNearCeiling
        eval_time: 2m
        exp_alerts: []

  - name: Alfred is scraped but has hung
    interval: 1m
    input_series:
      - {series: 'atlas_alfred_last_run_timestamp_seconds', values: 0+60x10 600x15}
    alert_rule_test:
      - alertname: AtlasAlfredSilent
        eval_time: 15m
        exp_alerts: []
      - alertname: AtlasAlfredSilent
        eval_time: 22m
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations:
              summary: "Alfred has stopped making rounds, so most other alerts cannot fire."
              runbook: docs/runbook.md#atlasalfredsilent

  - name: nothing of Atlas is known
    interval: 1m
    input_series:
      - {series: 'atlas_alfred_last_run_timestamp_seconds', values: 0+60x10 stale}
    alert_rule_test:
      - alertname: AtlasAlfredSilent
        eval_time: 14m
        exp_alerts: []
      - alertname: AtlasAlfredSilent
        eval_time: 17m
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations:
              summary: "Alfred has stopped making rounds, so most other alerts cannot fire."
              runbook: docs/runbook.md#atlasalfredsilent

  - name: a process of Atlas is down, and another job is not its concern
    interval: 1m
    input_series:
      - {series: 'up{job="atlas-web", instance="a"}', values: 1 0x9}
      - {series: 'up{job="node", instance="b"}', values: 0x10}
    alert_rule_test:
      - alertname: AtlasProcessDown
        eval_time: 4m
        exp_alerts: []
      - alertname: AtlasProcessDown
        eval_time: 6m
        exp_alerts:
          - exp_labels: {job: atlas-web, instance: a, severity: page}
            exp_annotations:
              summary: "A process of Atlas does not answer its scrape."
              runbook: docs/runbook.md#atlasprocessdown

  - name: a loop that keeps failing alerts, and one stumble does not
    interval: 1m
    input_series:
      - {series: 'atlas_loop_failures_total{loop="sweep"}', values: 0+6x30}
      - {series: 'atlas_loop_failures_total{loop="polling"}', values: 0 4x29}
    alert_rule_test:
      - alertname: AtlasLoopFailing
        eval_time: 10m
        exp_alerts: []
      - alertname: AtlasLoopFailing
        eval_time: 20m
        exp_alerts:
          - exp_labels: {loop: sweep, severity: ticket}
            exp_annotations:
              summary: "A background loop keeps failing."
              runbook: docs/runbook.md#atlasloopfailing

  - name: spend near the cap alerts
    interval: 1m
    input_series:
      - {series: 'atlas_recent_spend_dollars', values: 40x40 110x40}
      - {series: 'atlas_tenants{state="active"}', values: 90x81}
      - {series: 'atlas_tenants{state="grace"}', values: 10x81}
      - {series: 'atlas_tenants{state="wiped"}', values: 500x81}
      - {series: 'atlas_tenants_new', values: 0x81}
    alert_rule_test:
      - alertname: AtlasSpendHigh
        eval_time: 40m
        exp_alerts: []
      - alertname: AtlasSpendHigh
        eval_time: 75m
        exp_alerts:
          - exp_labels: {severity: ticket}
            exp_annotations:
              summary: "The average trader is close to the daily cap."
              runbook: docs/runbook.md#atlasspendhigh

  - name: a day of onboarding does not
    interval: 1m
    input_series:
      - {series: 'atlas_recent_spend_dollars', values: 200x40}
      - {series: 'atlas_tenants{state="active"}', values: 100x40}
      - {series: 'atlas_tenants_new', values: 60x40}
    alert_rule_test:
      - alertname: AtlasSpendHigh
        eval_time: 40m
        exp_alerts: []

  - name: a busy hour with a cold cache alerts
    interval: 1m
    input_series:
      - {series: 'atlas_model_tokens_total{kind="cache_read"}', values: 0+1000x130}
      - {series: 'atlas_model_tokens_total{kind="input"}', values: 0+9000x130}
      - {series: 'atlas_model_calls_total{outcome="answered"}', values: 0+5x130}
    alert_rule_test:
      - alertname: AtlasCacheCold
        eval_time: 2h
        exp_alerts:
          - exp_labels: {severity: ticket}
            exp_annotations:
              summary: "Under a fifth of prompt tokens come from the cache, which multiplies the cost."
              runbook: docs/runbook.md#atlascachecold

  - name: a warm cache does not
    interval: 1m
    input_series:
      - {series: 'atlas_model_tokens_total{kind="cache_read"}', values: 0+30000x130}
      - {series: 'atlas_model_tokens_total{kind="input"}', values: 0+9000x130}
      - {series: 'atlas_model_calls_total{outcome="answered"}', values: 0+5x130}
    alert_rule_test:
      - alertname: AtlasCacheCold
        eval_time: 2h
        exp_alerts: []

  - name: nor does a cold one when calls are few
    interval: 1m
    input_series:
      - {series: 'atlas_model_tokens_total{kind="cache_read"}', values: 0+0x130}
      - {series: 'atlas_model_tokens_total{kind="input"}', values: 0+9000x130}
      - {series: 'atlas_model_calls_total{outcome="answered"}', values: 0+1x130}
    alert_rule_test:
      - alertname: AtlasCacheCold
        eval_time: 2h
        exp_alerts: []

  - name: a quarter of turns refused alerts
    interval: 1m
    input_series:
      - {series: 'atlas_turn_events_total{kind="refused", what="forecast"}', values: 0+5x90}
      - {series: 'atlas_turns_total{voice="model"}', values: 0+20x90}
    alert_rule_test:
      - alertname: AtlasRefusalsHigh
        eval_time: 80m
        exp_alerts:
          - exp_labels: {severity: ticket}
            exp_annotations:
              summary: "The conduct checks are refusing over a tenth of what the model writes."
              runbook: docs/runbook.md#atlasrefusalshigh

  - name: one in twenty does not
    interval: 1m
    input_series:
      - {series: 'atlas_turn_events_total{kind="refused", what="forecast"}', values: 0+1x90}
      - {series: 'atlas_turns_total{voice="model"}', values: 0+20x90}
    alert_rule_test:
      - alertname: AtlasRefusalsHigh
        eval_time: 80m
        exp_alerts: []

  - name: one unknown thing from Telegram makes a ticket for an hour
    interval: 1m
    input_series:
      - {series: 'atlas_telegram_unknown_total{what="block"}', values: 0x4 1x70}
    alert_rule_test:
      - alertname: AtlasTelegramUnknown
        eval_time: 10m
        exp_alerts:
          - exp_labels: {what: block, severity: ticket}
            exp_annotations:
              summary: "Telegram has sent something that this version of Atlas does not know."
              runbook: docs/runbook.md#atlastelegramunknown
      - alertname: AtlasTelegramUnknown
        eval_time: 70m
        exp_alerts: []
