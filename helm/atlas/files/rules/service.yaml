# What needs a person, the watchman himself, and cost.
groups:
  - name: atlas-service
    rules:
      - alert: AtlasCrisis
        expr: max by (namespace, installation) (atlas_open_alerts{kind="crisis"}) > 0
        labels:
          severity: page
        annotations:
          summary: "Traders who may be in crisis, with nobody yet aware: {{ $value }}."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlascrisis'

      - alert: AtlasCrisisUnstored
        expr: sum by (namespace, installation, reply) (increase(atlas_unstored_crises_total[30m])) > 0
        labels:
          severity: page
        annotations:
          summary: "Someone may be in crisis, and their message could not be stored. Helplines: {{ $labels.reply }}."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlascrisisunstored'

      - alert: AtlasAlertWaiting
        expr: max by (namespace, installation, kind) (atlas_open_alerts{kind=~"minor|piece_held|given_up|document_damaged|newer_format|set_aside|webhook_repaired|link_unopened|second_seat|paid_twice|refunded|refund_failed|disputed|cancel_failed|subscription_.+"}) > 0
        labels:
          severity: ticket
        annotations:
          summary: "Atlas has raised an alert that needs a person, though not at night."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlasalertwaiting'

      - alert: AtlasSpendNearCeiling
        expr: max by (namespace, installation) (atlas_open_alerts{kind="model_ceiling"}) > 0
        labels:
          severity: ticket
        annotations:
          summary: "This month's spend on the model is near its ceiling, or on course for it."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlasspendnearceiling'

      # He has hung, or has never finished a round, or nothing of Atlas has ever been scraped.
      - alert: AtlasAlfredSilent
        expr: |
          time() - max by (namespace, installation) (atlas_alfred_last_run_timestamp_seconds) > 300
          or (
            group by (namespace, installation) (atlas_role{role="alfred"})
            unless on (namespace, installation) atlas_alfred_last_run_timestamp_seconds
          ) or (
            absent(atlas_alfred_last_run_timestamp_seconds)
            unless on () (role:atlas_expected or installation:atlas_expected or installation:atlas_in_maintenance)
          )
        for: 5m
        labels:
          severity: page
        annotations:
          summary: "Alfred has stopped making rounds, so most other alerts cannot fire."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlasalfredsilent'

      - alert: AtlasProcessDown
        expr: |
          up{job=~".*atlas.*"} == 0
          unless on (namespace, installation) cause:atlas_outage{cause!~"database|temporal"}
        for: 5m
        labels:
          severity: page
        annotations:
          summary: "A process of Atlas does not answer its scrape."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlasprocessdown'

      - alert: AtlasLoopFailing
        expr: sum by (namespace, installation, loop) (increase(atlas_loop_failures_total[5m])) > 2
        for: 15m
        labels:
          severity: ticket
        annotations:
          summary: "A background loop keeps failing."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlasloopfailing'

      - alert: AtlasTelegramUnknown
        expr: sum by (namespace, installation, what) (increase(atlas_telegram_unknown_total[1h])) > 0
        labels:
          severity: ticket
        annotations:
          summary: "Telegram has sent something that this version of Atlas does not know."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlastelegramunknown'

      - alert: AtlasSpendHigh
        expr: |
          max by (namespace, installation) (atlas_recent_spend_dollars)
            > 20 + 0.8 * max by (namespace, installation) (sum without (state) (atlas_tenants{state=~"active|grace"}))
              + 3 * max by (namespace, installation) (atlas_tenants_new)
        for: 30m
        labels:
          severity: ticket
        annotations:
          summary: "The average trader is close to the daily cap."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlasspendhigh'

      - alert: AtlasCacheCold
        expr: |
          sum by (namespace, installation) (increase(atlas_model_tokens_total{kind="cache_read"}[1h]))
            / sum by (namespace, installation) (increase(atlas_model_tokens_total{kind!="output"}[1h])) < 0.2
          and sum by (namespace, installation) (increase(atlas_model_calls_total{outcome="answered"}[1h])) > 100
        for: 60m
        labels:
          severity: ticket
        annotations:
          summary: "Under a fifth of prompt tokens come from the cache, which multiplies the cost."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlascachecold'

      - alert: AtlasRefusalsHigh
        expr: |
          sum by (namespace, installation) (increase(atlas_turn_events_total{kind=~"refused|unusable"}[1h]))
            > 10 + 0.1 * sum by (namespace, installation) (increase(atlas_turns_total[1h]))
        for: 30m
        labels:
          severity: ticket
        annotations:
          summary: "The conduct checks are refusing over a tenth of what the model writes."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlasrefusalshigh'
