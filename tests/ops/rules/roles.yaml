rule_files:
  - ../../../helm/atlas/files/rules/roles.yaml
  - ../../../helm/atlas/files/rules/findings.yaml
  - ../../../helm/atlas/files/rules/service.yaml
evaluation_interval: 15s
group_eval_order: [atlas-roles, atlas-findings, atlas-service]
tests:
  - name: a role whose targets vanish pages once, though its neighbour in the namespace is well
    interval: 15s
    external_labels: {atlas_docs_url: "https://git.test/docs"}
    input_series:
      - {series: 'atlas_role{installation="a", role="agent"}', values: 1x3 stale}
      - {series: 'atlas_role{installation="a", role="alfred"}', values: 1x28}
      - {series: 'atlas_role{installation="a", role="control"}', values: 1x28}
      - {series: 'atlas_role{installation="a", role="web"}', values: 1x28}
      - {series: 'atlas_role{installation="b", role="agent"}', values: 1x16}
      - {series: 'up{installation="a", job="atlas-agent"}', values: 1x3 0x24}
      - {series: 'atlas_alfred_findings{installation="a", check="worker_missing"}', values: 0x3 1x24}
      - {series: 'atlas_alfred_findings{installation="a", check="inbox_unanswered"}', values: 0x3 1x24}
    promql_expr_test:
      - expr: ALERTS{installation="a", alertname!="AtlasAlfredSilent"}
        eval_time: 7m
        exp_samples:
          - labels: 'ALERTS{alertname="AtlasRoleAbsent", alertstate="firing", installation="a", role="agent", severity="page"}'
            value: 1
      - expr: installation:atlas_after_outage{installation="a"}
        eval_time: 2m
        exp_samples: [{labels: 'installation:atlas_after_outage{installation="a"}', value: 1}]
    alert_rule_test:
      - {alertname: AtlasRoleAbsent, eval_time: 75s, exp_alerts: []}
      - alertname: AtlasRoleAbsent
        eval_time: 90s
        exp_alerts:
          - exp_labels: {installation: a, role: agent, severity: page}
            exp_annotations:
              summary: "No process is running for this role of Atlas: agent."
              runbook: https://git.test/docs/runbook.md#atlasroleabsent

  - name: a replacement whose first scrape comes late does not page
    interval: 15s
    input_series:
      - {series: 'atlas_role{role="web", pod="old"}', values: 1x3 stale}
      - {series: 'atlas_role{role="web", pod="new"}', values: _ _ _ _ _ _ 1x4}
    promql_expr_test:
      - {expr: 'last_over_time(ALERTS{alertstate="firing"}[5m])', eval_time: 150s, exp_samples: []}
    alert_rule_test: []

  - name: the one process of `atlas up` pages once, and not again as a silent Alfred or a dead target
    interval: 15s
    input_series:
      - {series: 'atlas_role{role="web"}', values: 1x3 stale}
      - {series: 'atlas_role{role="control"}', values: 1x3 stale}
      - {series: 'atlas_role{role="agent"}', values: 1x3 stale}
      - {series: 'atlas_role{role="alfred"}', values: 1x3 stale}
      - {series: 'atlas_alfred_last_run_timestamp_seconds', values: 0+15x3 stale}
      - {series: 'up{job="atlas"}', values: 1x3 0x28}
    promql_expr_test:
      - expr: last_over_time(ALERTS{alertstate="firing"}[8m])
        eval_time: 8m
        exp_samples:
          - {labels: 'ALERTS{alertname="AtlasRoleAbsent", alertstate="firing", role="all", severity="page"}', value: 1}
    alert_rule_test: []

  - name: a role, or a whole release, that has never been scraped gets five minutes
    interval: 15s
    input_series:
      - {series: 'atlas_role{namespace="a", role="control"}', values: 1x24}
      - {series: 'atlas_role{namespace="a", role="agent"}', values: 1x24}
      - {series: 'atlas_role{namespace="a", role="alfred"}', values: 1x24}
      - {series: 'installation:atlas_expected{namespace="b"}', values: 1x24}
    alert_rule_test:
      - {alertname: AtlasRoleAbsent, eval_time: 5m, exp_alerts: []}
      - alertname: AtlasRoleAbsent
        eval_time: 6m
        exp_alerts:
          - exp_labels: {namespace: a, role: web, severity: page}
            exp_annotations:
              summary: "No process is running for this role of Atlas: web."
              runbook: docs/runbook.md#atlasroleabsent
          - exp_labels: {namespace: b, role: all, severity: page}
            exp_annotations:
              summary: "No process is running for this role of Atlas: all."
              runbook: docs/runbook.md#atlasroleabsent

  - name: a role that only Alfred misses pages too
    interval: 15s
    input_series:
      - {series: 'atlas_alfred_findings{check="role_absent"}', values: 1x12}
    alert_rule_test:
      - {alertname: AtlasRoleAbsent, eval_time: 2m, exp_alerts: []}
      - alertname: AtlasRoleAbsent
        eval_time: 3m
        exp_alerts:
          - exp_labels: {role: unknown, severity: page}
            exp_annotations:
              summary: "No process is running for this role of Atlas: unknown."
              runbook: docs/runbook.md#atlasroleabsent

  - name: maintenance is quiet, and roles that do not come back from it page
    interval: 15s
    input_series:
      - {series: 'atlas_role{role="web"}', values: 1x3 stale}
      - {series: 'atlas_maintenance', values: 0x4 1x23 stale}
      - {series: 'up{job="atlas"}', values: 1x3 0x40}
    promql_expr_test:
      - {expr: 'last_over_time(ALERTS{alertstate="firing"}[10m])', eval_time: 10m, exp_samples: []}
    alert_rule_test:
      - {alertname: AtlasMaintenanceOverdue, eval_time: 7m, exp_alerts: []}
      - alertname: AtlasRoleAbsent
        eval_time: 11m
        exp_alerts:
          - exp_labels: {role: all, severity: page}
            exp_annotations:
              summary: "No process is running for this role of Atlas: all."
              runbook: docs/runbook.md#atlasroleabsent

  - name: maintenance that is forgotten pages
    interval: 1m
    input_series:
      - {series: 'atlas_maintenance', values: 1x60}
    alert_rule_test:
      - alertname: AtlasMaintenanceOverdue
        eval_time: 1h
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations:
              summary: "Atlas has been in maintenance for an hour. Nobody is answered, even in a crisis."
              runbook: docs/runbook.md#atlasmaintenanceoverdue

  - name: a webhook that fails, stalls or piles up pages, unless it is only busy, stumbles once or has a known cause
    interval: 15s
    input_series:
      - {series: 'atlas_webhook_failing{namespace="failing"}', values: 0x3 1x4}
      - {series: 'atlas_webhook_backlog_updates{namespace="stalled"}', values: 0x3 1x4}
      - {series: 'atlas_messages_received_total{namespace="stalled", channel="telegram"}', values: 0+1x3 3x4}
      - {series: 'atlas_webhook_backlog_updates{namespace="piling"}', values: 0x3 200x4}
      - {series: 'atlas_messages_received_total{namespace="piling", channel="telegram"}', values: 0+9x8}
      - {series: 'atlas_alfred_findings{namespace="polling", check="telegram_updates"}', values: 0 1x7}
      - {series: 'atlas_webhook_backlog_updates{namespace="busy"}', values: 3x8}
      - {series: 'atlas_messages_received_total{namespace="busy", channel="telegram"}', values: 0+9x8}
      - {series: 'atlas_webhook_failing{namespace="stumble"}', values: 0x3 1 1 0x2}
      - {series: 'atlas_webhook_failing{namespace="no-web"}', values: 0x3 1x4}
      - {series: 'atlas_role{namespace="no-web", role="web"}', values: 1x3 stale}
      - {series: 'atlas_role{namespace="no-web", role="control"}', values: 1x8}
      - {series: 'atlas_webhook_failing{namespace="no-database"}', values: 0x3 1x4}
      - {series: 'atlas_alfred_findings{namespace="no-database", check="database"}', values: 0x3 1x4}
    alert_rule_test:
      - {alertname: AtlasTelegramUpdates, eval_time: 75s, exp_alerts: []}
      - alertname: AtlasTelegramUpdates
        eval_time: 90s
        exp_alerts:
          - exp_labels: {namespace: failing, check: telegram_updates, severity: page}
            exp_annotations: &updates
              summary: "Messages from Telegram are not reaching Atlas, crisis messages included."
              runbook: docs/runbook.md#atlastelegramupdates
          - {exp_labels: {namespace: stalled, check: telegram_updates, severity: page}, exp_annotations: *updates}
          - {exp_labels: {namespace: piling, check: telegram_updates, severity: page}, exp_annotations: *updates}
          - {exp_labels: {namespace: polling, check: telegram_updates, severity: page}, exp_annotations: *updates}
