{{/*
Values end up in Git, in Helm's history and in `kubectl describe`, so a secret among them is refused, by its variable's
name or by its shape. Takes the root, and never prints a value.
*/}}
{{- define "atlas.refuseSecrets" -}}
{{- /* A parent chart's globals are not Atlas's to judge. */}}
{{- with include "atlas.secretsAmong" (dict "path" "" "value" (omit .Values "global")) | trim }}
{{- fail (printf "Secrets in the clear: %s. Put each in the Secret that existingSecret names and, unless docs/production.md#secrets lists it, name its key under secretEnv." (replace "\n" ", " .)) }}
{{- end }}
{{- end }}

{{/* Their paths, one on each line. */}}
{{- define "atlas.secretsAmong" -}}
{{- $path := .path }}
{{- if kindIs "string" .value }}
{{- $variable := regexFind "\\.env\\.[^.]+$" $path | trimPrefix ".env." | upper }}
{{- $secretName := "SECRET|PASSW(OR)?D|PASSPHRASE|(^|_)(TOKEN|HEADERS|CREDENTIALS?|DSN)(_|$)|(API|PRIVATE|ACCESS)_?KEY$|(DATABASE|HEARTBEAT|SMTP)_URL$" }}
{{- $saysWhere := "_(FILE|PATH|URI)$|^GOOGLE_APPLICATION_CREDENTIALS$" }}
{{- $secretShape := join "|" (list
  "://[^/\\s]*@"
  "://[^/\\s:]*:[^0-9/\\s]\\S*@"
  "[?&][\\w-]*(?i:password|token|secret|key|signature)="
  "PRIVATE KEY-----"
  "\"private_key\""
  "\\b(sk-ant-|[sr]k_(live|test)_|whsec_)"
  "[0-9]{6,}:[\\w-]{30,}"
) }}
{{- if or (and .value (regexMatch $secretName $variable) (not (regexMatch $saysWhere $variable))) (regexMatch $secretShape .value) }}
{{ trimPrefix "." $path }}
{{- end }}
{{- else if or (kindIs "map" .value) (kindIs "slice" .value) }}
{{- range $name, $value := .value }}
{{- include "atlas.secretsAmong" (dict "path" (printf "%s.%v" $path $name) "value" $value) }}
{{- end }}
{{- end }}
{{- end }}
