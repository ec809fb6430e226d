{{/* Each takes (dict "root" $ "role" ROLE), where ROLE is web, control, agent, alfred, jobs or restore. */}}

{{- define "atlas.name" -}}
{{- $release := .root.Release.Name -}}
{{ ternary $release (printf "%s-atlas" $release) (contains "atlas" $release) | trunc 40 | trimSuffix "-" }}-{{ .role }}
{{- end }}

{{- define "atlas.selector" -}}
app.kubernetes.io/name: atlas
app.kubernetes.io/instance: {{ .root.Release.Name }}
{{- with .role }}
app.kubernetes.io/component: {{ . }}
{{- end }}
{{- end }}

{{- define "atlas.labels" -}}
{{ include "atlas.selector" . }}
app.kubernetes.io/version: {{ .root.Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .root.Release.Service }}
{{- end }}

{{- define "atlas.metadata" -}}
name: {{ include "atlas.name" . }}
labels: {{- include "atlas.labels" . | nindent 2 }}
{{- end }}

{{/* The one list of which role holds which secret. `atlas serve` refuses one that it should not have. */}}
{{- define "atlas.secrets" -}}
{{- $outward := list "ATLAS_TELEGRAM_TOKEN" "ATLAS_TELEGRAM_WEBHOOK_SECRET" "ATLAS_STRIPE_API_KEY" -}}
{{- $watching := list "ATLAS_TEMPORAL_API_KEY" "ATLAS_HEARTBEAT_URL" -}}
{{- $byRole := dict
  "web" (concat $outward (list "ATLAS_TEMPORAL_API_KEY" "ATLAS_STRIPE_WEBHOOK_SECRET" "ATLAS_CONSOLE_PASSWORD" "ATLAS_OIDC_CLIENT_SECRET" "ATLAS_SMTP_URL"))
  "control" (append $outward "ATLAS_TEMPORAL_API_KEY")
  "agent" (list "ATLAS_TEMPORAL_API_KEY" "ANTHROPIC_API_KEY" "AWS_BEARER_TOKEN_BEDROCK")
  "alfred" (ternary (append $watching "ATLAS_TELEGRAM_TOKEN") $watching .root.Values.alfred.tellsTelegram)
-}}
{{- $own := hasKey $byRole .role | ternary (append (get $byRole .role | default list) "OTEL_EXPORTER_OTLP_HEADERS") list -}}
{{ prepend $own "ATLAS_DATABASE_URL" | toJson }}
{{- end }}

{{/* The ConfigMaps and Secrets that a role mounts, each with the settings that name its files. */}}
{{- define "atlas.files" -}}
{{- $values := .root.Values -}}
{{- if not (has .role (list "jobs" "restore")) }}
{{- with $values.files.legal }}
legal:
  source: {configMap: {name: {{ quote . }}}}
  settings: {ATLAS_LEGAL_FOLDER: ""}
{{- end }}
{{- with $values.files.helplines }}
helplines:
  source: {configMap: {name: {{ quote . }}}}
  settings: {ATLAS_HELPLINES: helplines.yaml}
{{- end }}
{{- with $values.files.newsCalendar }}
news:
  source: {configMap: {name: {{ quote . }}}}
  settings: {ATLAS_NEWS_CALENDAR: news.txt}
{{- end }}
{{- with $values.temporal.clientCertSecret }}
temporal-client:
  source: {secret: {secretName: {{ quote . }}, defaultMode: 0440}}
  settings: {ATLAS_TEMPORAL_CLIENT_CERT: tls.crt, ATLAS_TEMPORAL_CLIENT_KEY: tls.key}
{{- end }}
{{- with $values.temporal.caSecret }}
temporal-ca:
  # Only the certificate: an authority's Secret may hold its key too.
  source: {secret: {secretName: {{ quote . }}, items: [{key: ca.crt, path: ca.crt}]}}
  settings: {ATLAS_TEMPORAL_CA: ca.crt}
{{- end }}
{{- end }}
{{- end }}

{{- define "atlas.env" -}}
{{- $values := .root.Values -}}
{{- $own := get $values .role -}}
{{- $settings := dict
  "ATLAS_ROLE" (eq .role "restore" | ternary "jobs" .role)
  "ATLAS_DATABASE_CONNECTIONS" (include "atlas.connectionsPerPod" .root)
  "ATLAS_HOST" "0.0.0.0"
  "ATLAS_HOME" "/tmp/atlas"
  "XDG_CACHE_HOME" "/tmp/cache"
  "ATLAS_PUBLIC_URL" $values.publicUrl
  "ATLAS_TEMPORAL_ADDRESS" $values.temporal.address
  "ATLAS_TEMPORAL_NAMESPACE" $values.temporal.namespace
  "ATLAS_TEMPORAL_TLS" $values.temporal.tls
  "ATLAS_KEY_STORE" $values.storage.keyStore
  "ATLAS_KEY_MIRROR" $values.storage.keyMirror
  "ATLAS_ARCHIVE_STORE" $values.storage.archiveStore
  "ATLAS_BACKUP_STORE" $values.storage.backupStore
  "ATLAS_KMS_KEY_ID" $values.storage.kmsKeyId
  "ATLAS_DRAIN_SECONDS" $values.drainSeconds
-}}
{{- with $values.docsUrl }}{{ $_ := set $settings "ATLAS_DOCS_URL" (trimSuffix "/" .) }}{{ end }}
{{- with $values.temporal.serverName }}{{ $_ := set $settings "ATLAS_TEMPORAL_SERVER_NAME" . }}{{ end }}
{{- if eq .role "web" }}{{ $_ := set $settings "FORWARDED_ALLOW_IPS" (join "," $values.ingress.trustedProxies) }}{{ end }}
{{- range $folder, $mount := include "atlas.files" . | fromYaml }}
{{- range $name, $file := $mount.settings }}{{ $_ := set $settings $name (printf "/etc/atlas/%s/%s" $folder $file | clean) }}{{ end }}
{{- end }}
{{- $secrets := dict }}
{{- range include "atlas.secrets" . | fromJsonArray }}
{{- $_ := set $secrets . (dict "key" . "optional" (ne . "ATLAS_DATABASE_URL")) }}
{{- end }}
{{- range $name, $key := mergeOverwrite dict ($values.secretEnv | default dict) ($own.secretEnv | default dict) }}
{{- $_ := set $secrets $name (dict "key" $key "optional" false) }}
{{- end }}
{{- range $name, $value := mergeOverwrite $settings ($values.env | default dict) ($own.env | default dict) }}
{{- if not (hasKey $secrets $name) }}
- name: {{ $name }}
  value: {{ $value | quote }}
{{- end }}
{{- end }}
{{- range $name, $source := $secrets }}
- name: {{ $name }}
  valueFrom:
    secretKeyRef: {{ set $source "name" $values.existingSecret | toJson }}
{{- end }}
{{- end }}

{{- define "atlas.podMetadata" -}}
annotations: {{ mergeOverwrite dict (.root.Values.podAnnotations | default dict) ((get .root.Values .role).podAnnotations | default dict) | toJson }}
labels: {{- include "atlas.labels" . | nindent 2 }}
{{- end }}

{{/* A pod's spec, ending inside its one container so that the caller can add `args` and probes. */}}
{{- define "atlas.pod" -}}
{{- $values := .root.Values -}}
{{- $own := get $values .role -}}
{{- $files := include "atlas.files" . | fromYaml -}}
serviceAccountName: {{ include "atlas.name" . }}
automountServiceAccountToken: false
# Kubernetes would otherwise add ATLAS_* variables named after the services.
enableServiceLinks: false
imagePullSecrets: {{ toJson $values.image.pullSecrets }}
nodeSelector: {{ toJson $values.nodeSelector }}
tolerations: {{ toJson $values.tolerations }}
affinity: {{ $own.affinity | default $values.affinity | toJson }}
securityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  seccompProfile: {type: RuntimeDefault}
volumes:
  - name: scratch
    emptyDir: {sizeLimit: {{ $values.scratchSize }}}
  {{- range $name, $mount := $files }}
  - {{ set $mount.source "name" $name | toJson }}
  {{- end }}
  {{- range concat ($values.extraVolumes | default list) ($own.extraVolumes | default list) }}
  - {{ toJson . }}
  {{- end }}
containers:
  - name: atlas
    image: "{{ $values.image.repository }}:{{ $values.image.tag | default .root.Chart.AppVersion }}{{ with $values.image.digest }}@{{ . }}{{ end }}"
    imagePullPolicy: {{ $values.image.pullPolicy }}
    securityContext:
      readOnlyRootFilesystem: true
      allowPrivilegeEscalation: false
      capabilities: {drop: [ALL]}
    volumeMounts:
      - {name: scratch, mountPath: /tmp}
      {{- range $name, $_ := $files }}
      - {name: {{ $name }}, mountPath: /etc/atlas/{{ $name }}, readOnly: true}
      {{- end }}
      {{- range concat ($values.extraVolumeMounts | default list) ($own.extraVolumeMounts | default list) }}
      - {{ toJson . }}
      {{- end }}
    resources: {{ toJson $own.resources }}
    env: {{- include "atlas.env" . | trim | nindent 6 }}
{{- end }}
