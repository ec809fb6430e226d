# One alert for each thing that Alfred can find. He has already ruled out silence, pauses, holds and days off.
# `max` keeps the figures right while two Alfreds overlap in a rollout. `cause:atlas_outage` is in roles.yaml.
groups:
  - name: atlas-findings
    interval: 15s
    rules:
      - alert: AtlasDatabaseDown
        expr: max by (namespace, installation, check) (atlas_alfred_findings{check="database"}) > 0
        for: 45s
        labels:
          severity: page
        annotations:
          summary: "The database cannot be used, so no message is being stored or answered."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlasdatabasedown'

      - alert: AtlasKeyStoreDown
        expr: max by (namespace, installation, check) (atlas_alfred_findings{check="key_store"}) > 0
        for: 2m
        labels:
          severity: page
        annotations:
          summary: "The key store or the master key cannot be used."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlaskeystoredown'

      - alert: AtlasStoreAway
        expr: max by (namespace, installation, check) (atlas_alfred_findings{check="store_away"}) > 0
        for: 2m
        labels:
          severity: ticket
        annotations:
          summary: "The store of archives or of backups cannot be used."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlasstoreaway'

      - alert: AtlasTemporalDown
        expr: max by (namespace, installation, check) (atlas_alfred_findings{check="temporal"}) > 0
        for: 3m
        labels:
          severity: page
        annotations:
          summary: "Temporal does not answer. Messages are kept, but nobody is being coached."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlastemporaldown'

      - alert: AtlasWorkerMissing
        expr: |
          max by (namespace, installation, check) (atlas_alfred_findings{check="worker_missing"}) > 0
          unless on (namespace, installation) cause:atlas_outage{cause=~"all|control|agent"}
        for: 3m
        labels:
          severity: page
        annotations:
          summary: "The control or the agent role is taking no tasks."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlasworkermissing'

      - alert: AtlasReleaseBroken
        expr: max by (namespace, installation, check) (atlas_alfred_findings{check="release_broken"}) > 0
        labels:
          severity: ticket
        annotations:
          summary: "Part of the current release of the shared text does not load."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlasreleasebroken'

      - alert: AtlasModelRejected
        expr: max by (namespace, installation, check) (atlas_alfred_findings{check="model_rejected"}) > 0
        labels:
          severity: page
        annotations:
          summary: "Claude's provider is refusing calls. The basic coach is serving."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlasmodelrejected'

      - alert: AtlasModelFailing
        expr: max by (namespace, installation, check) (atlas_alfred_findings{check="model_failing"}) > 0
        for: 15m
        labels:
          severity: ticket
        annotations:
          summary: "The model is not answering. The basic coach is serving."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlasmodelfailing'

      - alert: AtlasCrisisReplyStuck
        expr: max by (namespace, installation, check) (atlas_alfred_findings{check="crisis_reply_stuck"}) > 0
        labels:
          priority: highest
          severity: page
        annotations:
          summary: "Helplines for a trader in crisis have not been delivered."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlascrisisreplystuck'

      - alert: AtlasOperatorNotTold
        expr: |
          max by (namespace, installation, check) (atlas_alfred_findings{check="operator_not_told"}) > 0
          unless on (namespace, installation) cause:atlas_outage{cause=~"all|control"}
        labels:
          severity: page
        annotations:
          summary: "A crisis alert has not reached the operator's chat."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlasoperatornottold'

      - alert: AtlasWorkflowsStuck
        expr: |
          max by (namespace, installation, check) (atlas_alfred_findings{check=~"workflow_dead|workflow_overdue"}) > 0
          unless on (namespace, installation) cause:atlas_outage{cause=~"all|control|agent|temporal"}
        for: 10m
        labels:
          severity: page
        annotations:
          summary: "Dead or overdue workflows that a restart has not mended: {{ $value }}."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlasworkflowsstuck'

      - alert: AtlasInboxUnanswered
        expr: |
          max by (namespace, installation, check) (atlas_alfred_findings{check=~"inbox_unanswered|attachment_stuck"}) > 0
          unless on (namespace, installation) cause:atlas_outage{cause=~"all|control|agent|temporal"}
        for: 2m
        labels:
          severity: page
        annotations:
          summary: "Traders who have waited over ten minutes for an answer: {{ $value }}."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlasinboxunanswered'

      - alert: AtlasOutboxStuck
        expr: |
          max by (namespace, installation, check) (atlas_alfred_findings{check="outbox_stuck"}) > 0
          unless on (namespace, installation) cause:atlas_outage{cause=~"all|control"}
        for: 2m
        labels:
          severity: page
        annotations:
          summary: "Traders whose messages have sat in the outbox over ten minutes: {{ $value }}."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlasoutboxstuck'

      - alert: AtlasTradersNotReached
        expr: max by (namespace, installation, check) (atlas_alfred_findings{check=~"nothing_sent_today|quiet_for_48_hours"}) > 0
        for: 15m
        labels:
          severity: ticket
        annotations:
          summary: "Traders who should have heard from Atlas and have not: {{ $value }}."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlastradersnotreached'

      - alert: AtlasKeyMissing
        expr: max by (namespace, installation, check) (atlas_alfred_findings{check="key_missing"}) > 0
        for: 2m
        labels:
          severity: page
        annotations:
          summary: "Traders whose key is gone though they were not wiped: {{ $value }}."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlaskeymissing'

      - alert: AtlasRecordDamaged
        expr: max by (namespace, installation, check) (atlas_alfred_findings{check=~"record_damaged|record_stale|daily_log_missing"}) > 0
        for: 15m
        labels:
          severity: ticket
        annotations:
          summary: "Traders whose record is damaged or stale: {{ $value }}."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlasrecorddamaged'

      - alert: AtlasBotMissing
        expr: max by (namespace, installation, check) (atlas_alfred_findings{check="bot_missing"}) > 0
        for: 2m
        labels:
          severity: page
        annotations:
          summary: "Traders whose Telegram bot has no token: {{ $value }}."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlasbotmissing'

      - alert: AtlasBotsFilling
        expr: max by (namespace, installation, check) (atlas_alfred_findings{check="bots_filling"}) > 0
        for: 30m
        labels:
          severity: ticket
        annotations:
          summary: "Every Telegram bot is nearly full."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlasbotsfilling'

      - alert: AtlasJanitorLate
        expr: max by (namespace, installation, check) (atlas_alfred_findings{check="janitor_late"}) > 0
        for: 30m
        labels:
          severity: ticket
        annotations:
          summary: "Traders whose messages have waited a day for the janitor: {{ $value }}."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlasjanitorlate'

      - alert: AtlasBackupStale
        expr: max by (namespace, installation, check) (atlas_alfred_findings{check="backup_stale"}) > 0
        for: 30m
        labels:
          severity: ticket
        annotations:
          summary: "There has been no backup for a day and a half."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlasbackupstale'

      - alert: AtlasRestoreAtRisk
        expr: max by (namespace, installation, check) (atlas_alfred_findings{check=~"checkpoint_unsaved|no_copy"}) > 0
        for: 30m
        labels:
          severity: ticket
        annotations:
          summary: "A restore on another machine would lose what it should not: {{ $labels.check }}."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlasrestoreatrisk'

      - alert: AtlasBillingStuck
        expr: max by (namespace, installation, check) (atlas_alfred_findings{check="billing_stuck"}) > 0
        for: 30m
        labels:
          severity: ticket
        annotations:
          summary: "Subscriptions whose next step is stuck: {{ $value }}."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlasbillingstuck'

      - alert: AtlasWipeOverdue
        expr: max by (namespace, installation, check) (atlas_alfred_findings{check="wipe_overdue"}) > 0
        for: 30m
        labels:
          severity: ticket
        annotations:
          summary: "Traders whose erasure is overdue: {{ $value }}."
          runbook: '{{ or $externalLabels.atlas_docs_url "docs" }}/runbook.md#atlaswipeoverdue'
