# Two objectives, each 99% over 30 days, so the error budget is 0.01 of all events.
# An alert needs a long window to show that the burn matters, a short one to show that it is still going on,
# and more than five misses, since a small fleet has hours in which one miss is half of all events.
groups:
  - name: atlas-objectives
    rules:
      - record: objective:atlas_missed:ratio_rate5m
        expr: |
          sum by (namespace, installation, objective) (rate(atlas_objective_events_total{outcome="missed"}[5m]))
            / sum by (namespace, installation, objective) (rate(atlas_objective_events_total[5m]))

      - record: objective:atlas_missed:ratio_rate30m
        expr: |
          sum by (namespace, installation, objective) (rate(atlas_objective_events_total{outcome="missed"}[30m]))
            / sum by (namespace, installation, objective) (rate(atlas_objective_events_total[30m]))

      - record: objective:atlas_missed:ratio_rate1h
        expr: |
          sum by (namespace, installation, objective) (rate(atlas_objective_events_total{outcome="missed"}[1h]))
            / sum by (namespace, installation, objective) (rate(atlas_objective_events_total[1h]))

      - record: objective:atlas_missed:ratio_rate6h
        expr: |
          sum by (namespace, installation, objective) (rate(atlas_objective_events_total{outcome="missed"}[6h]))
            / sum by (namespace, installation, objective) (rate(atlas_objective_events_total[6h]))

      - record: objective:atlas_missed:ratio_rate3d
        expr: |
          sum by (namespace, installation, objective) (rate(atlas_objective_events_total{outcome="missed"}[3d]))
            / sum by (namespace, installation, objective) (rate(atlas_objective_events_total[3d]))

      - record: objective:atlas_missed:increase1h
        expr: sum by (namespace, installation, objective) (increase(atlas_objective_events_total{outcome="missed"}[1h]))

      - record: objective:atlas_missed:increase6h
        expr: sum by (namespace, installation, objective) (increase(atlas_objective_events_total{outcome="missed"}[6h]))

      - record: objective:atlas_missed:increase3d
        expr: sum by (namespace, installation, objective) (increase(atlas_objective_events_total{outcome="missed"}[3d]))

      - alert: AtlasTouchpointsBurningFast
        expr: |
          (
            (
              objective:atlas_missed:ratio_rate1h{objective="touchpoint_on_time"} > 14.4 * 0.01
              and objective:atlas_missed:ratio_rate5m{objective="touchpoint_on_time"} > 14.4 * 0.01
              and objective:atlas_missed:increase1h{objective="touchpoint_on_time"} > 5
            ) or (
              objective:atlas_missed:ratio_rate6h{objective="touchpoint_on_time"} > 6 * 0.01
              and objective:atlas_missed:ratio_rate30m{objective="touchpoint_on_time"} > 6 * 0.01
              and objective:atlas_missed:increase6h{objective="touchpoint_on_time"} > 5
            )
          ) unless on (namespace, installation) installation:atlas_after_outage
        for: 2m
        labels:
          severity: page
        annotations:
          summary: "Touchpoints are late or lost. At this rate a month's error budget lasts under five days."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlastouchpointsburningfast'

      - alert: AtlasTouchpointsBurningSlowly
        expr: |
          objective:atlas_missed:ratio_rate3d{objective="touchpoint_on_time"} > 1 * 0.01
          and objective:atlas_missed:ratio_rate6h{objective="touchpoint_on_time"} > 1 * 0.01
          and objective:atlas_missed:increase3d{objective="touchpoint_on_time"} > 5
        for: 60m
        labels:
          severity: ticket
        annotations:
          summary: "Touchpoints are late or lost more often than the objective allows."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlastouchpointsburningslowly'

      - alert: AtlasRepliesBurningFast
        expr: |
          (
            (
              objective:atlas_missed:ratio_rate1h{objective="reply_in_time"} > 14.4 * 0.01
              and objective:atlas_missed:ratio_rate5m{objective="reply_in_time"} > 14.4 * 0.01
              and objective:atlas_missed:increase1h{objective="reply_in_time"} > 5
            ) or (
              objective:atlas_missed:ratio_rate6h{objective="reply_in_time"} > 6 * 0.01
              and objective:atlas_missed:ratio_rate30m{objective="reply_in_time"} > 6 * 0.01
              and objective:atlas_missed:increase6h{objective="reply_in_time"} > 5
            )
          ) unless on (namespace, installation) installation:atlas_after_outage
        for: 2m
        labels:
          severity: page
        annotations:
          summary: "Replies are slow or lost. At this rate a month's error budget lasts under five days."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlasrepliesburningfast'

      - alert: AtlasRepliesBurningSlowly
        expr: |
          objective:atlas_missed:ratio_rate3d{objective="reply_in_time"} > 1 * 0.01
          and objective:atlas_missed:ratio_rate6h{objective="reply_in_time"} > 1 * 0.01
          and objective:atlas_missed:increase3d{objective="reply_in_time"} > 5
        for: 60m
        labels:
          severity: ticket
        annotations:
          summary: "Replies are slow or lost more often than the objective allows."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlasrepliesburningslowly'
