rule_files:
  - ../../../helm/atlas/files/rules/objectives.yaml
evaluation_interval: 5m
tests:
  - name: touchpoint_on_time, an outage in one of two processes pages, and the page ends after it
    interval: 1m
    input_series:
      - {series: 'atlas_objective_events_total{objective="touchpoint_on_time", outcome="met", pod="a"}', values: 0+10x420}
      - {series: 'atlas_objective_events_total{objective="touchpoint_on_time", outcome="missed", pod="a"}', values: 0x420}
      - {series: 'atlas_objective_events_total{objective="touchpoint_on_time", outcome="met", pod="b"}', values: 0+10x360 3600x24 3610+10x34}
      - {series: 'atlas_objective_events_total{objective="touchpoint_on_time", outcome="missed", pod="b"}', values: 0x360 10+10x24 250x34}
    alert_rule_test:
      - alertname: AtlasTouchpointsBurningFast
        eval_time: 6h5m
        exp_alerts: []
      - alertname: AtlasTouchpointsBurningFast
        eval_time: 6h25m
        exp_alerts:
          - exp_labels: {objective: touchpoint_on_time, severity: page}
            exp_annotations:
              summary: "Touchpoints are late or lost. At this rate a month's error budget lasts under five days."
              runbook: docs/runbook.md#atlastouchpointsburningfast
      - alertname: AtlasTouchpointsBurningFast
        eval_time: 6h35m
        exp_alerts: []

  - name: touchpoint_on_time, a steady 8% pages through the six-hour window
    interval: 5m
    input_series:
      - {series: 'atlas_objective_events_total{objective="touchpoint_on_time", outcome="met", pod="a"}', values: 0+92x80}
      - {series: 'atlas_objective_events_total{objective="touchpoint_on_time", outcome="missed", pod="a"}', values: 0+8x80}
    alert_rule_test:
      - alertname: AtlasTouchpointsBurningFast
        eval_time: 6h30m
        exp_alerts:
          - exp_labels: {objective: touchpoint_on_time, severity: page}
            exp_annotations:
              summary: "Touchpoints are late or lost. At this rate a month's error budget lasts under five days."
              runbook: docs/runbook.md#atlastouchpointsburningfast

  - name: touchpoint_on_time, a steady 2% is a ticket and no page
    interval: 5m
    input_series:
      - {series: 'atlas_objective_events_total{objective="touchpoint_on_time", outcome="met", pod="a"}', values: 0+98x80}
      - {series: 'atlas_objective_events_total{objective="touchpoint_on_time", outcome="missed", pod="a"}', values: 0+2x80}
    alert_rule_test:
      - alertname: AtlasTouchpointsBurningFast
        eval_time: 6h30m
        exp_alerts: []
      - alertname: AtlasTouchpointsBurningSlowly
        eval_time: 6h30m
        exp_alerts:
          - exp_labels: {objective: touchpoint_on_time, severity: ticket}
            exp_annotations:
              summary: "Touchpoints are late or lost more often than the objective allows."
              runbook: docs/runbook.md#atlastouchpointsburningslowly

  - name: touchpoint_on_time, half a percent is within the budget
    interval: 5m
    input_series:
      - {series: 'atlas_objective_events_total{objective="touchpoint_on_time", outcome="met", pod="a"}', values: 0+199x80}
      - {series: 'atlas_objective_events_total{objective="touchpoint_on_time", outcome="missed", pod="a"}', values: 0+1x80}
    alert_rule_test:
      - alertname: AtlasTouchpointsBurningFast
        eval_time: 6h30m
        exp_alerts: []
      - alertname: AtlasTouchpointsBurningSlowly
        eval_time: 6h30m
        exp_alerts: []

  - name: touchpoint_on_time, two misses in a quiet night wake nobody
    interval: 5m
    input_series:
      - {series: 'atlas_objective_events_total{objective="touchpoint_on_time", outcome="met", pod="a"}', values: 0x80}
      - {series: 'atlas_objective_events_total{objective="touchpoint_on_time", outcome="missed", pod="a"}', values: 0x40 1 2x38}
    alert_rule_test:
      - alertname: AtlasTouchpointsBurningFast
        eval_time: 3h35m
        exp_alerts: []
      - alertname: AtlasTouchpointsBurningSlowly
        eval_time: 6h
        exp_alerts: []

  - name: reply_in_time, an outage in one of two processes pages, and the page ends after it
    interval: 1m
    input_series:
      - {series: 'atlas_objective_events_total{objective="reply_in_time", outcome="met", pod="a"}', values: 0+10x420}
      - {series: 'atlas_objective_events_total{objective="reply_in_time", outcome="missed", pod="a"}', values: 0x420}
      - {series: 'atlas_objective_events_total{objective="reply_in_time", outcome="met", pod="b"}', values: 0+10x360 3600x24 3610+10x34}
      - {series: 'atlas_objective_events_total{objective="reply_in_time", outcome="missed", pod="b"}', values: 0x360 10+10x24 250x34}
    alert_rule_test:
      - alertname: AtlasRepliesBurningFast
        eval_time: 6h5m
        exp_alerts: []
      - alertname: AtlasRepliesBurningFast
        eval_time: 6h25m
        exp_alerts:
          - exp_labels: {objective: reply_in_time, severity: page}
            exp_annotations:
              summary: "Replies are slow or lost. At this rate a month's error budget lasts under five days."
              runbook: docs/runbook.md#atlasrepliesburningfast
      - alertname: AtlasRepliesBurningFast
        eval_time: 6h35m
        exp_alerts: []

  - name: reply_in_time, a steady 8% pages through the six-hour window
    interval: 5m
    input_series:
      - {series: 'atlas_objective_events_total{objective="reply_in_time", outcome="met", pod="a"}', values: 0+92x80}
      - {series: 'atlas_objective_events_total{objective="reply_in_time", outcome="missed", pod="a"}', values: 0+8x80}
    alert_rule_test:
      - alertname: AtlasRepliesBurningFast
        eval_time: 6h30m
        exp_alerts:
          - exp_labels: {objective: reply_in_time, severity: page}
            exp_annotations:
              summary: "Replies are slow or lost. At this rate a month's error budget lasts under five days."
              runbook: docs/runbook.md#atlasrepliesburningfast

  - name: reply_in_time, a steady 2% is a ticket and no page
    interval: 5m
    input_series:
      - {series: 'atlas_objective_events_total{objective="reply_in_time", outcome="met", pod="a"}', values: 0+98x80}
      - {series: 'atlas_objective_events_total{objective="reply_in_time", outcome="missed", pod="a"}', values: 0+2x80}
    alert_rule_test:
      - alertname: AtlasRepliesBurningFast
        eval_time: 6h30m
        exp_alerts: []
      - alertname: AtlasRepliesBurningSlowly
        eval_time: 6h30m
        exp_alerts:
          - exp_labels: {objective: reply_in_time, severity: ticket}
            exp_annotations:
              summary: "Replies are slow or lost more often than the objective allows."
              runbook: docs/runbook.md#atlasrepliesburningslowly

  - name: reply_in_time, half a percent is within the budget
    interval: 5m
    input_series:
      - {series: 'atlas_objective_events_total{objective="reply_in_time", outcome="met", pod="a"}', values: 0+199x80}
      - {series: 'atlas_objective_events_total{objective="reply_in_time", outcome="missed", pod="a"}', values: 0+1x80}
    alert_rule_test:
      - alertname: AtlasRepliesBurningFast
        eval_time: 6h30m
        exp_alerts: []
      - alertname: AtlasRepliesBurningSlowly
        eval_time: 6h30m
        exp_alerts: []

  - name: reply_in_time, two misses in a quiet night wake nobody
    interval: 5m
    input_series:
      - {series: 'atlas_objective_events_total{objective="reply_in_time", outcome="met", pod="a"}', values: 0x80}
      - {series: 'atlas_objective_events_total{objective="reply_in_time", outcome="missed", pod="a"}', values: 0x40 1 2x38}
    alert_rule_test:
      - alertname: AtlasRepliesBurningFast
        eval_time: 3h35m
        exp_alerts: []
      - alertname: AtlasRepliesBurningSlowly
        eval_time: 6h
        exp_alerts: []

  - name: the late work of an outage that has paged does not page again
    interval: 5m
    input_series:
      - {series: 'atlas_objective_events_total{objective="reply_in_time", outcome="missed"}', values: 0+50x6}
      - {series: 'atlas_objective_events_total{objective="touchpoint_on_time", outcome="missed"}', values: 0+50x6}
      - {series: 'installation:atlas_after_outage', values: 1x3 stale}
    alert_rule_test:
      - {alertname: AtlasRepliesBurningFast, eval_time: 15m, exp_alerts: []}
      - {alertname: AtlasTouchpointsBurningFast, eval_time: 15m, exp_alerts: []}
      - alertname: AtlasRepliesBurningFast
        eval_time: 30m
        exp_alerts:
          - exp_labels: {objective: reply_in_time, severity: page}
            exp_annotations:
              summary: "Replies are slow or lost. At this rate a month's error budget lasts under five days."
              runbook: docs/runbook.md#atlasrepliesburningfast
