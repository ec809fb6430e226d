# Outages that must page within two minutes, so none of them waits for Alfred. At worst: 35 s until Prometheus knows,
# with a scrape every 15 s; 15 s until the next evaluation; 30 s of `for`; and Alertmanager's 30 s of group wait.
# An installation is known by its `namespace` and `installation` labels. Either may be missing.
groups:
  - name: atlas-roles
    interval: 15s
    rules:
      # One that is five minutes old should have every role. The chart records `installation:atlas_expected`.
      - record: installation:atlas_established
        expr: |
          group by (namespace, installation) (
            max_over_time(atlas_role[1d] offset 5m) or installation:atlas_expected offset 5m
          )

      - record: role:atlas_expected
        expr: |
          group by (namespace, installation, role) (max_over_time(atlas_role[1d]))
          or label_replace(installation:atlas_established, "role", "web", "", "")
          or label_replace(installation:atlas_established, "role", "control", "", "")
          or label_replace(installation:atlas_established, "role", "agent", "", "")
          or label_replace(installation:atlas_established, "role", "alfred", "", "")

      # With nothing left, as when `atlas up` has stopped, the one role `all` stands for the four.
      - record: role:atlas_absent
        expr: |
          (
            (role:atlas_expected unless on (namespace, installation, role) atlas_role)
            and on (namespace, installation) atlas_role
          ) or label_replace(
            group by (namespace, installation) (role:atlas_expected) unless on (namespace, installation) atlas_role,
            "role", "all", "", ""
          )

      # The roles get three minutes to start once it is over.
      - record: installation:atlas_in_maintenance
        expr: group by (namespace, installation) (max_over_time(atlas_maintenance[3m]) == 1)

      # An alert for an effect keeps quiet while its cause is here. A cause that has paged lingers while work catches up.
      - record: cause:atlas_outage
        expr: |
          group by (namespace, installation, cause) (
            label_replace(
              role:atlas_absent
              or max_over_time(ALERTS{alertname="AtlasRoleAbsent", alertstate="firing", role!="unknown"}[3m]),
              "cause", "$1", "role", "(.*)"
            )
            or label_replace(atlas_alfred_findings{check=~"database|temporal"} > 0, "cause", "$1", "check", "(.*)")
            or label_replace(installation:atlas_in_maintenance, "cause", "all", "", "")
          )

      # Late work is counted as Atlas catches up, and stays in the objectives' short window for half an hour.
      - record: installation:atlas_after_outage
        expr: |
          group by (namespace, installation) (
            max_over_time(
              ALERTS{alertname=~"AtlasRoleAbsent|AtlasDatabaseDown|AtlasTemporalDown", alertstate="firing", role!="alfred"}[40m]
            )
            or max_over_time(installation:atlas_in_maintenance[40m])
          )

      # `unknown` is a role that answers its scrape, and yet Alfred finds no sign of it in the database.
      - alert: AtlasRoleAbsent
        expr: |
          (
            role:atlas_absent
            or label_replace(
              group by (namespace, installation) (
                atlas_alfred_findings{check="role_absent"} > 0
                and atlas_alfred_findings{check="role_absent"} offset 2m > 0
              ) unless on (namespace, installation) cause:atlas_outage{cause!="temporal"},
              "role", "unknown", "", ""
            )
          ) unless on (namespace, installation) installation:atlas_in_maintenance
        for: 30s
        labels:
          severity: page
        annotations:
          summary: "No process is running for this role of Atlas: {{ $labels.role }}."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlasroleabsent'

      # Telegram reports an error; or updates wait and none comes in; or they pile up; or, for polling, Alfred says so.
      - alert: AtlasTelegramUpdates
        expr: |
          group by (namespace, installation) (
            atlas_webhook_failing > 0
            or (
              atlas_webhook_backlog_updates > 0
              unless on (namespace, installation) irate(atlas_messages_received_total{channel="telegram"}[2m]) > 0
            )
            or atlas_webhook_backlog_updates > 100
            or min_over_time(atlas_alfred_findings{check="telegram_updates"}[45s]) > 0
          ) unless on (namespace, installation) cause:atlas_outage{cause=~"all|web|database"}
        for: 30s
        labels:
          check: telegram_updates
          severity: page
        annotations:
          summary: "Messages from Telegram are not reaching Atlas, crisis messages included."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlastelegramupdates'

      - alert: AtlasMaintenanceOverdue
        expr: group by (namespace, installation) (atlas_maintenance == 1)
        for: 1h
        labels:
          severity: page
        annotations:
          summary: "Atlas has been in maintenance for an hour. Nobody is answered, even in a crisis."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlasmaintenanceoverdue'
