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
        {{- range $place := list $.Values $.Values.web $.Values.control $.Values.agent $.Values.alfred }}
        {{- with $place.env.ATLAS_OTLP_ENDPOINT }}
        {{- $named := (urlParse .).host | regexFind ":[0-9]+$" | trimPrefix ":" }}
        {{- $ports = append $ports ($named | default (hasPrefix "https" . | ternary "443" "80")) }}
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
