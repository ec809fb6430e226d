{{- if .Values.maintenance }}
{{- $it := dict "root" $ "role" "restore" }}
apiVersion: v1
kind: ServiceAccount
metadata: {{- include "atlas.metadata" $it | nindent 2 }}
  annotations: {{ toJson .Values.restore.serviceAccountAnnotations }}
---
# Only a pattern for `kubectl create job --from`, so that no value left in a file can ever start a restore.
apiVersion: batch/v1
kind: CronJob
metadata: {{- include "atlas.metadata" $it | nindent 2 }}
spec:
  suspend: true
  # The 31st of February.
  schedule: "0 0 31 2 *"
  jobTemplate:
    spec:
      backoffLimit: 0
      template:
        metadata: {{- include "atlas.podMetadata" $it | nindent 10 }}
        spec:
          restartPolicy: Never
          {{- include "atlas.pod" $it | nindent 10 }}
              args: [restore, {{ .Values.restore.from | default .Values.storage.backupStore | quote }}, --yes]
{{- end }}
