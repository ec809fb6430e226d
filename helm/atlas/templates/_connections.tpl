{{/* How the database's connections are shared out. Each takes the root. */}}

{{/* Twice each role's most replicas: in a rollout, pods that are draining do not count toward the surge. */}}
{{- define "atlas.mostPods" -}}
{{- range $role := list "web" "control" "agent" "alfred" }}
{{- $own := get $.Values $role }}
{{- $scaled := dig "autoscaling" "enabled" false $own | ternary (dig "autoscaling" "maxReplicas" 1 $own) 1 }}
{{ $role }}: {{ max ($own.replicas | default 1) $scaled | mul 2 }}
{{- end }}
{{- end }}

{{/* PostgreSQL keeps three for superusers. A migration, a backup and an operator's command take two each. */}}
{{- define "atlas.keptConnections" -}}9{{- end }}

{{- define "atlas.connectionsPerPod" -}}
{{- $pods := 0 }}
{{- range include "atlas.mostPods" . | fromYaml }}{{ $pods = add $pods . }}{{ end }}
{{- div (sub .Values.database.maxConnections (include "atlas.keptConnections" .)) $pods | min 10 | max 5 }}
{{- end }}

{{- define "atlas.refuseTooManyConnections" -}}
{{- $needed := include "atlas.keptConnections" . | int }}
{{- range $role, $pods := include "atlas.mostPods" . | fromYaml }}
{{- $chosen := coalesce ((get $.Values $role).env).ATLAS_DATABASE_CONNECTIONS ($.Values.env).ATLAS_DATABASE_CONNECTIONS }}
{{- $needed = $chosen | default (include "atlas.connectionsPerPod" $) | mul $pods | add $needed }}
{{- end }}
{{- if gt $needed (int .Values.database.maxConnections) }}
{{- fail (printf "These replicas can need %d database connections during a rollout, and database.maxConnections is %d. Lower the replicas, or raise it along with PostgreSQL's max_connections or PgBouncer's max_client_conn." $needed (int .Values.database.maxConnections)) }}
{{- end }}
{{- end }}
