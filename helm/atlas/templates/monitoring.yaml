{{- if .Values.monitoring.enabled }}
{{- $it := dict "root" $ "role" "monitoring" }}
{{- $labels := merge (include "atlas.labels" $it | fromYaml) (.Values.monitoring.labels | default dict) }}
{{- $rules := include "atlas.rules" . | fromJson }}
{{- if include "atlas.hasOperator" . }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "atlas.name" $it }}
  labels: {{ toJson $labels }}
spec:
  selector:
    matchLabels: {{- include "atlas.selector" (dict "root" $) | nindent 6 }}
  endpoints:
    - port: inner
      interval: 15s
      relabelings:
        - {action: replace, targetLabel: installation, replacement: {{ quote .Release.Name }}}
{{- range $name, $text := $rules }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ include "atlas.name" (dict "root" $ "role" $name) }}
  labels: {{ toJson $labels }}
spec: {{- $text | nindent 2 }}
{{- end }}
{{- else }}
# For a Prometheus with no operator: scrape.yaml has the job to add to its configuration, and *.rules.yaml the rules.
apiVersion: v1
kind: ConfigMap
metadata: {{- include "atlas.metadata" (dict "root" $ "role" "prometheus") | nindent 2 }}
data:
  scrape.yaml: |
    scrape_configs:
      - job_name: {{ include "atlas.name" (dict "root" $ "role" .Release.Namespace) }}
        scrape_interval: 15s
        kubernetes_sd_configs:
          - role: pod
            namespaces: {names: [{{ quote .Release.Namespace }}]}
            selectors:
              - {role: pod, label: "app.kubernetes.io/name=atlas,app.kubernetes.io/instance={{ .Release.Name }}"}
        relabel_configs:
          - {action: keep, source_labels: [__meta_kubernetes_pod_container_port_name], regex: inner}
          # A pod that has ended, as at a node's shutdown, can stay listed, and would page as a process that is down.
          - {action: drop, source_labels: [__meta_kubernetes_pod_phase], regex: Failed|Succeeded}
          - {source_labels: [__meta_kubernetes_namespace], target_label: namespace}
          - {source_labels: [__meta_kubernetes_pod_name], target_label: pod}
          - {target_label: installation, replacement: {{ quote .Release.Name }}}
  {{- range $name, $text := $rules }}
  {{ $name }}.rules.yaml: | {{- $text | nindent 4 }}
  {{- end }}
{{- end }}
---
apiVersion: v1
kind: ConfigMap
metadata: {{- include "atlas.metadata" (dict "root" $ "role" "dashboards") | nindent 2 }}
    grafana_dashboard: "1"
data: {{- (.Files.Glob "files/dashboards/*.json").AsConfig | nindent 2 }}
{{- end }}
