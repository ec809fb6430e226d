{{/* Each takes the root. */}}

{{/* "true", or nothing. */}}
{{- define "atlas.hasOperator" -}}
{{- $said := toString .Values.monitoring.operator }}
{{- if or (eq $said "true") (and (eq $said "auto") (.Capabilities.APIVersions.Has "monitoring.coreos.com/v1")) }}true{{ end }}
{{- end }}

{{/* Each rule file's text by its name, with links that lead somewhere from a pager. */}}
{{- define "atlas.rules" -}}
{{- $docs := required "Set docsUrl to where Atlas's docs folder can be read, so that each alert links to its runbook." .Values.docsUrl }}
{{- $files := dict }}
{{- range $path, $_ := .Files.Glob "files/rules/*.yaml" }}
{{- $linked := $.Files.Get $path | replace `atlas_docs_url "docs"` (printf "atlas_docs_url %q" (trimSuffix "/" $docs)) }}
{{- $_ := set $files (base $path | trimSuffix ".yaml") $linked }}
{{- end }}
{{- /* So that an installation that has never been scraped pages too. */}}
{{- $labels := dict "namespace" .Release.Namespace "installation" .Release.Name }}
{{- $expected := dict "record" "installation:atlas_expected" "expr" "vector(1)" "labels" $labels }}
{{- set $files "expected" (dict "groups" (list (dict "name" "atlas-expected" "rules" (list $expected))) | toYaml) | toJson }}
{{- end }}
