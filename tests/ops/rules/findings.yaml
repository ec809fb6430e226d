rule_files:
  - ../../../helm/atlas/files/rules/findings.yaml
evaluation_interval: 1m
tests:
  - name: AtlasDatabaseDown waits for a second round, fires and clears
    interval: 1m
    input_series:
      - {series: 'atlas_alfred_findings{check="database"}', values: 0x4 1x3 0x3}
    alert_rule_test:
      - alertname: AtlasDatabaseDown
        eval_time: 5m
        exp_alerts: []
      - alertname: AtlasDatabaseDown
        eval_time: 6m
        exp_alerts:
          - exp_labels: {check: database, severity: page}
            exp_annotations:
              summary: "The database cannot be used, so no message is being stored or answered."
              runbook: docs/runbook.md#atlasdatabasedown
      - alertname: AtlasDatabaseDown
        eval_time: 10m
        exp_alerts: []

  - name: AtlasKeyStoreDown waits 2 minutes, fires and clears
    interval: 1m
    input_series:
      - {series: 'atlas_alfred_findings{check="key_store"}', values: 0x4 1x3 0x3}
    alert_rule_test:
      - alertname: AtlasKeyStoreDown
        eval_time: 6m
        exp_alerts: []
      - alertname: AtlasKeyStoreDown
        eval_time: 7m
        exp_alerts:
          - exp_labels: {check: key_store, severity: page}
            exp_annotations:
              summary: "The key store or the master key cannot be used."
              runbook: docs/runbook.md#atlaskeystoredown
      - alertname: AtlasKeyStoreDown
        eval_time: 10m
        exp_alerts: []

  - name: AtlasStoreAway waits 2 minutes, fires and clears
    interval: 1m
    input_series:
      - {series: 'atlas_alfred_findings{check="store_away"}', values: 0x4 1x3 0x3}
    alert_rule_test:
      - alertname: AtlasStoreAway
        eval_time: 6m
        exp_alerts: []
      - alertname: AtlasStoreAway
        eval_time: 7m
        exp_alerts:
          - exp_labels: {check: store_away, severity: ticket}
            exp_annotations:
              summary: "The store of archives or of backups cannot be used."
              runbook: docs/runbook.md#atlasstoreaway
      - alertname: AtlasStoreAway
        eval_time: 10m
        exp_alerts: []

  - name: AtlasTemporalDown waits 3 minutes, fires and clears
    interval: 1m
    input_series:
      - {series: 'atlas_alfred_findings{check="temporal"}', values: 0x4 1x4 0x3}
    alert_rule_test:
      - alertname: AtlasTemporalDown
        eval_time: 7m
        exp_alerts: []
      - alertname: AtlasTemporalDown
        eval_time: 8m
        exp_alerts:
          - exp_labels: {check: temporal, severity: page}
            exp_annotations:
              summary: "Temporal does not answer. Messages are kept, but nobody is being coached."
              runbook: docs/runbook.md#atlastemporaldown
      - alertname: AtlasTemporalDown
        eval_time: 11m
        exp_alerts: []

  - name: AtlasWorkerMissing waits 3 minutes, fires and clears
    interval: 1m
    input_series:
      - {series: 'atlas_alfred_findings{check="worker_missing"}', values: 0x4 1x4 0x3}
    alert_rule_test:
      - alertname: AtlasWorkerMissing
        eval_time: 7m
        exp_alerts: []
      - alertname: AtlasWorkerMissing
        eval_time: 8m
        exp_alerts:
          - exp_labels: {check: worker_missing, severity: page}
            exp_annotations:
              summary: "The control or the agent role is taking no tasks."
              runbook: docs/runbook.md#atlasworkermissing
      - alertname: AtlasWorkerMissing
        eval_time: 11m
        exp_alerts: []

  - name: AtlasReleaseBroken fires at once and clears
    interval: 1m
    input_series:
      - {series: 'atlas_alfred_findings{check="release_broken"}', values: 0x4 1x1 0x3}
    alert_rule_test:
      - alertname: AtlasReleaseBroken
        eval_time: 4m
        exp_alerts: []
      - alertname: AtlasReleaseBroken
        eval_time: 5m
        exp_alerts:
          - exp_labels: {check: release_broken, severity: ticket}
            exp_annotations:
              summary: "Part of the current release of the shared text does not load."
              runbook: docs/runbook.md#atlasreleasebroken
      - alertname: AtlasReleaseBroken
        eval_time: 8m
        exp_alerts: []

  - name: AtlasModelRejected fires at once and clears
    interval: 1m
    input_series:
      - {series: 'atlas_alfred_findings{check="model_rejected"}', values: 0x4 1x1 0x3}
    alert_rule_test:
      - alertname: AtlasModelRejected
        eval_time: 4m
        exp_alerts: []
      - alertname: AtlasModelRejected
        eval_time: 5m
        exp_alerts:
          - exp_labels: {check: model_rejected, severity: page}
            exp_annotations:
              summary: "Claude's provider is refusing calls. The basic coach is serving."
              runbook: docs/runbook.md#atlasmodelrejected
      - alertname: AtlasModelRejected
        eval_time: 8m
        exp_alerts: []

  - name: AtlasModelFailing waits 15 minutes, fires and clears
    interval: 1m
    input_series:
      - {series: 'atlas_alfred_findings{check="model_failing"}', values: 0x4 1x16 0x3}
    alert_rule_test:
      - alertname: AtlasModelFailing
        eval_time: 19m
        exp_alerts: []
      - alertname: AtlasModelFailing
        eval_time: 20m
        exp_alerts:
          - exp_labels: {check: model_failing, severity: ticket}
            exp_annotations:
              summary: "The model is not answering. The basic coach is serving."
              runbook: docs/runbook.md#atlasmodelfailing
      - alertname: AtlasModelFailing
        eval_time: 23m
        exp_alerts: []

  - name: AtlasCrisisReplyStuck fires at once and clears
    interval: 1m
    input_series:
      - {series: 'atlas_alfred_findings{check="crisis_reply_stuck"}', values: 0x4 1x1 0x3}
    alert_rule_test:
      - alertname: AtlasCrisisReplyStuck
        eval_time: 4m
        exp_alerts: []
      - alertname: AtlasCrisisReplyStuck
        eval_time: 5m
        exp_alerts:
          - exp_labels: {check: crisis_reply_stuck, priority: highest, severity: page}
            exp_annotations:
              summary: "Helplines for a trader in crisis have not been delivered."
              runbook: docs/runbook.md#atlascrisisreplystuck
      - alertname: AtlasCrisisReplyStuck
        eval_time: 8m
        exp_alerts: []

  - name: AtlasOperatorNotTold fires at once and clears
    interval: 1m
    input_series:
      - {series: 'atlas_alfred_findings{check="operator_not_told"}', values: 0x4 1x1 0x3}
    alert_rule_test:
      - alertname: AtlasOperatorNotTold
        eval_time: 4m
        exp_alerts: []
      - alertname: AtlasOperatorNotTold
        eval_time: 5m
        exp_alerts:
          - exp_labels: {check: operator_not_told, severity: page}
            exp_annotations:
              summary: "A crisis alert has not reached the operator's chat."
              runbook: docs/runbook.md#atlasoperatornottold
      - alertname: AtlasOperatorNotTold
        eval_time: 8m
        exp_alerts: []

  - name: AtlasWorkflowsStuck waits 10 minutes, fires and clears
    interval: 1m
    input_series:
      - {series: 'atlas_alfred_findings{check="workflow_dead"}', values: 0x4 3x11 0x3}
      - {series: 'atlas_alfred_findings{check="workflow_overdue"}', values: 0x4 3x11 0x3}
    alert_rule_test:
      - alertname: AtlasWorkflowsStuck
        eval_time: 14m
        exp_alerts: []
      - alertname: AtlasWorkflowsStuck
        eval_time: 15m
        exp_alerts:
          - exp_labels: {check: workflow_dead, severity: page}
            exp_annotations:
              summary: "Dead or overdue workflows that a restart has not mended: 3."
              runbook: docs/runbook.md#atlasworkflowsstuck
          - exp_labels: {check: workflow_overdue, severity: page}
            exp_annotations:
              summary: "Dead or overdue workflows that a restart has not mended: 3."
              runbook: docs/runbook.md#atlasworkflowsstuck
      - alertname: AtlasWorkflowsStuck
        eval_time: 18m
        exp_alerts: []

  - name: AtlasInboxUnanswered waits 2 minutes, fires and clears
    interval: 1m
    input_series:
      - {series: 'atlas_alfred_findings{check="inbox_unanswered"}', values: 0x4 3x3 0x3}
      - {series: 'atlas_alfred_findings{check="attachment_stuck"}', values: 0x4 3x3 0x3}
    alert_rule_test:
      - alertname: AtlasInboxUnanswered
        eval_time: 6m
        exp_alerts: []
      - alertname: AtlasInboxUnanswered
        eval_time: 7m
        exp_alerts:
          - exp_labels: {check: inbox_unanswered, severity: page}
            exp_annotations:
              summary: "Traders who have waited over ten minutes for an answer: 3."
              runbook: docs/runbook.md#atlasinboxunanswered
          - exp_labels: {check: attachment_stuck, severity: page}
            exp_annotations:
              summary: "Traders who have waited over ten minutes for an answer: 3."
              runbook: docs/runbook.md#atlasinboxunanswered
      - alertname: AtlasInboxUnanswered
        eval_time: 10m
        exp_alerts: []

  - name: AtlasOutboxStuck waits 2 minutes, fires and clears
    interval: 1m
    input_series:
      - {series: 'atlas_alfred_findings{check="outbox_stuck"}', values: 0x4 3x3 0x3}
    alert_rule_test:
      - alertname: AtlasOutboxStuck
        eval_time: 6m
        exp_alerts: []
      - alertname: AtlasOutboxStuck
        eval_time: 7m
        exp_alerts:
          - exp_labels: {check: outbox_stuck, severity: page}
            exp_annotations:
              summary: "Traders whose messages have sat in the outbox over ten minutes: 3."
              runbook: docs/runbook.md#atlasoutboxstuck
      - alertname: AtlasOutboxStuck
        eval_time: 10m
        exp_alerts: []

  - name: AtlasTradersNotReached waits 15 minutes, fires and clears
    interval: 1m
    input_series:
      - {series: 'atlas_alfred_findings{check="nothing_sent_today"}', values: 0x4 3x16 0x3}
      - {series: 'atlas_alfred_findings{check="quiet_for_48_hours"}', values: 0x4 3x16 0x3}
    alert_rule_test:
      - alertname: AtlasTradersNotReached
        eval_time: 19m
        exp_alerts: []
      - alertname: AtlasTradersNotReached
        eval_time: 20m
        exp_alerts:
          - exp_labels: {check: nothing_sent_today, severity: ticket}
            exp_annotations:
              summary: "Traders who should have heard from Atlas and have not: 3."
              runbook: docs/runbook.md#atlastradersnotreached
          - exp_labels: {check: quiet_for_48_hours, severity: ticket}
            exp_annotations:
              summary: "Traders who should have heard from Atlas and have not: 3."
              runbook: docs/runbook.md#atlastradersnotreached
      - alertname: AtlasTradersNotReached
        eval_time: 23m
        exp_alerts: []

  - name: AtlasKeyMissing waits 2 minutes, fires and clears
    interval: 1m
    input_series:
      - {series: 'atlas_alfred_findings{check="key_missing"}', values: 0x4 3x3 0x3}
    alert_rule_test:
      - alertname: AtlasKeyMissing
        eval_time: 6m
        exp_alerts: []
      - alertname: AtlasKeyMissing
        eval_time: 7m
        exp_alerts:
          - exp_labels: {check: key_missing, severity: page}
            exp_annotations:
              summary: "Traders whose key is gone though they were not wiped: 3."
              runbook: docs/runbook.md#atlaskeymissing
      - alertname: AtlasKeyMissing
        eval_time: 10m
        exp_alerts: []

  - name: AtlasRecordDamaged waits 15 minutes, fires and clears
    interval: 1m
    input_series:
      - {series: 'atlas_alfred_findings{check="record_damaged"}', values: 0x4 3x16 0x3}
      - {series: 'atlas_alfred_findings{check="record_stale"}', values: 0x4 3x16 0x3}
      - {series: 'atlas_alfred_findings{check="daily_log_missing"}', values: 0x4 3x16 0x3}
    alert_rule_test:
      - alertname: AtlasRecordDamaged
        eval_time: 19m
        exp_alerts: []
      - alertname: AtlasRecordDamaged
        eval_time: 20m
        exp_alerts:
          - exp_labels: {check: record_damaged, severity: ticket}
            exp_annotations:
              summary: "Traders whose record is damaged or stale: 3."
              runbook: docs/runbook.md#atlasrecorddamaged
          - exp_labels: {check: record_stale, severity: ticket}
            exp_annotations:
              summary: "Traders whose record is damaged or stale: 3."
              runbook: docs/runbook.md#atlasrecorddamaged
          - exp_labels: {check: daily_log_missing, severity: ticket}
            exp_annotations:
              summary: "Traders whose record is damaged or stale: 3."
              runbook: docs/runbook.md#atlasrecorddamaged
      - alertname: AtlasRecordDamaged
        eval_time: 23m
        exp_alerts: []

  - name: AtlasBotMissing waits 2 minutes, fires and clears
    interval: 1m
    input_series:
      - {series: 'atlas_alfred_findings{check="bot_missing"}', values: 0x4 1x3 0x3}
    alert_rule_test:
      - alertname: AtlasBotMissing
        eval_time: 6m
        exp_alerts: []
      - alertname: AtlasBotMissing
        eval_time: 7m
        exp_alerts:
          - exp_labels: {check: bot_missing, severity: page}
            exp_annotations:
              summary: "Traders whose Telegram bot has no token: 1."
              runbook: docs/runbook.md#atlasbotmissing
      - alertname: AtlasBotMissing
        eval_time: 10m
        exp_alerts: []

  - name: AtlasBotsFilling waits 30 minutes, fires and clears
    interval: 1m
    input_series:
      - {series: 'atlas_alfred_findings{check="bots_filling"}', values: 0x4 1x31 0x3}
    alert_rule_test:
      - alertname: AtlasBotsFilling
        eval_time: 34m
        exp_alerts: []
      - alertname: AtlasBotsFilling
        eval_time: 35m
        exp_alerts:
          - exp_labels: {check: bots_filling, severity: ticket}
            exp_annotations:
              summary: "Every Telegram bot is nearly full."
              runbook: docs/runbook.md#atlasbotsfilling
      - alertname: AtlasBotsFilling
        eval_time: 38m
        exp_alerts: []

  - name: AtlasJanitorLate waits 30 minutes, fires and clears
    interval: 1m
    input_series:
      - {series: 'atlas_alfred_findings{check="janitor_late"}', values: 0x4 3x31 0x3}
    alert_rule_test:
      - alertname: AtlasJanitorLate
        eval_time: 34m
        exp_alerts: []
      - alertname: AtlasJanitorLate
        eval_time: 35m
        exp_alerts:
          - exp_labels: {check: janitor_late, severity: ticket}
            exp_annotations:
              summary: "Traders whose messages have waited a day for the janitor: 3."
              runbook: docs/runbook.md#atlasjanitorlate
      - alertname: AtlasJanitorLate
        eval_time: 38m
        exp_alerts: []

  - name: AtlasBackupStale waits 30 minutes, fires and clears
    interval: 1m
    input_series:
      - {series: 'atlas_alfred_findings{check="backup_stale"}', values: 0x4 1x31 0x3}
    alert_rule_test:
      - alertname: AtlasBackupStale
        eval_time: 34m
        exp_alerts: []
      - alertname: AtlasBackupStale
        eval_time: 35m
        exp_alerts:
          - exp_labels: {check: backup_stale, severity: ticket}
            exp_annotations:
              summary: "There has been no backup for a day and a half."
              runbook: docs/runbook.md#atlasbackupstale
      - alertname: AtlasBackupStale
        eval_time: 38m
        exp_alerts: []

  - name: AtlasRestoreAtRisk waits 30 minutes, fires and clears
    interval: 1m
    input_series:
      - {series: 'atlas_alfred_findings{check="no_copy"}', values: 0x4 1x31 0x3}
    alert_rule_test:
      - alertname: AtlasRestoreAtRisk
        eval_time: 34m
        exp_alerts: []
      - alertname: AtlasRestoreAtRisk
        eval_time: 35m
        exp_alerts:
          - exp_labels: {check: no_copy, severity: ticket}
            exp_annotations:
              summary: "A restore on another machine would lose what it should not: no_copy."
              runbook: docs/runbook.md#atlasrestoreatrisk
      - alertname: AtlasRestoreAtRisk
        eval_time: 38m
        exp_alerts: []

  - name: AtlasBillingStuck waits 30 minutes, fires and clears
    interval: 1m
    input_series:
      - {series: 'atlas_alfred_findings{check="billing_stuck"}', values: 0x4 3x31 0x3}
    alert_rule_test:
      - alertname: AtlasBillingStuck
        eval_time: 34m
        exp_alerts: []
      - alertname: AtlasBillingStuck
        eval_time: 35m
        exp_alerts:
          - exp_labels: {check: billing_stuck, severity: ticket}
            exp_annotations:
              summary: "Subscriptions whose next step is stuck: 3."
              runbook: docs/runbook.md#atlasbillingstuck
      - alertname: AtlasBillingStuck
        eval_time: 38m
        exp_alerts: []

  - name: AtlasWipeOverdue waits 30 minutes, fires and clears
    interval: 1m
    input_series:
      - {series: 'atlas_alfred_findings{check="wipe_overdue"}', values: 0x4 3x31 0x3}
    alert_rule_test:
      - alertname: AtlasWipeOverdue
        eval_time: 34m
        exp_alerts: []
      - alertname: AtlasWipeOverdue
        eval_time: 35m
        exp_alerts:
          - exp_labels: {check: wipe_overdue, severity: ticket}
            exp_annotations:
              summary: "Traders whose erasure is overdue: 3."
              runbook: docs/runbook.md#atlaswipeoverdue
      - alertname: AtlasWipeOverdue
        eval_time: 38m
        exp_alerts: []

