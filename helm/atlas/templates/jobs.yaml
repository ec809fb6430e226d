{{- $it := dict "root" $ "role" "jobs" }}
# A hook, because the migration needs it before anything else exists.
apiVersion: v1
kind: ServiceAccount
metadata: {{- include "atlas.metadata" $it | nindent 2 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-weight: "-1"
    {{- with .Values.jobs.serviceAccountAnnotations }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
{{- /* The database may be lost or damaged during maintenance, and a restore migrates by itself. */}}
{{- if not .Values.maintenance }}
---
apiVersion: batch/v1
kind: Job
metadata: {{- include "atlas.metadata" (dict "root" $ "role" "migrate") | nindent 2 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 2
  template:
    metadata: {{- include "atlas.podMetadata" $it | nindent 6 }}
    spec:
      restartPolicy: Never
      {{- include "atlas.pod" $it | nindent 6 }}
          args: [migrate]
{{- end }}
---
apiVersion: batch/v1
kind: CronJob
metadata: {{- include "atlas.metadata" (dict "root" $ "role" "backup") | nindent 2 }}
spec:
  schedule: {{ .Values.jobs.backupSchedule | quote }}
  timeZone: Etc/UTC
  concurrencyPolicy: Forbid
  suspend: {{ .Values.maintenance }}
  jobTemplate:
    spec:
      activeDeadlineSeconds: {{ int .Values.jobs.backupDeadlineSeconds }}
      backoffLimit: 2
      template:
        metadata: {{- include "atlas.podMetadata" $it | nindent 10 }}
        spec:
          restartPolicy: Never
          {{- include "atlas.pod" $it | nindent 10 }}
              args: [backup]
