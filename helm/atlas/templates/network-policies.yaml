{{- with .Values.networkPolicy }}
{{- if .enabled }}
# Every pod: in from Prometheus alone, and out on a few ports. No role ever calls another.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "atlas.metadata" (dict "root" $ "role" "all") | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "atlas.selector" (dict "root" $) | nindent 6 }}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: {{ .monitoringNamespace | quote }}}
      ports: [{port: inner}]
  egress:
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
    - to: {{ toJson .egressTo }}
      ports:
        {{- $ports := toStrings .egressPorts }}
        {{- with regexFind ":[0-9]+$" $.Values.temporal.address }}{{ $ports = append $ports (trimPrefix ":" .) }}{{ end }}
        {{- range $place := list $.Values $.Values.web $.Values.control $.Values.agent $.Values.alfred $.Values.jobs $.Values.restore }}
        {{- /* These three are for browsers. Any other address is one that a pod calls. */}}
        {{- range omit ($place.env | default dict) "ATLAS_CONSOLE_URL" "ATLAS_DOCS_URL" "ATLAS_PUBLIC_URL" }}
        {{- with regexFind "^https?://[^/?#]+" . }}
        {{- $named := regexFind ":[0-9]+$" . | trimPrefix ":" }}
        {{- $ports = append $ports ($named | default (hasPrefix "https" . | ternary "443" "80")) }}
        {{- end }}
        {{- end }}
        {{- end }}
        {{- range uniq $ports }}
        - {port: {{ . }}}
        {{- end }}
    {{- range .extraEgress }}
    - {{ toJson . }}
    {{- end }}
---
{{- $it := dict "root" $ "role" "web" }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "atlas.metadata" $it | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "atlas.selector" $it | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: {{ .ingressNamespace | quote }}}
      ports: [{port: public}]
{{- end }}
{{- end }}
