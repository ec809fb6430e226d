{{- include "atlas.refuseSecrets" . }}
{{- include "atlas.refuseTooManyConnections" . }}
{{- range $role := list "web" "control" "agent" "alfred" }}
{{- $it := dict "root" $ "role" $role }}
{{- $own := get $.Values $role }}
{{- $scales := dig "autoscaling" "enabled" false $own }}
{{- /* Removed, not scaled to zero: an autoscaler never lifts a Deployment from zero, and owns its count. */}}
{{- $runs := or (not $.Values.maintenance) (eq $role "alfred") }}
---
apiVersion: v1
kind: ServiceAccount
metadata: {{- include "atlas.metadata" $it | nindent 2 }}
  annotations: {{ toJson $own.serviceAccountAnnotations }}
{{- if $runs }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "atlas.metadata" $it | nindent 2 }}
spec:
  {{- $live := lookup "apps/v1" "Deployment" $.Release.Namespace (include "atlas.name" $it) }}
  {{- /* The count is the autoscaler's, unless someone has left it at zero. */}}
  {{- if or (not $scales) (eq (dig "spec" "replicas" 1 $live | int) 0) }}
  replicas: {{ $own.replicas | default 1 }}
  {{- end }}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels: {{- include "atlas.selector" $it | nindent 6 }}
  template:
    metadata: {{- include "atlas.podMetadata" $it | nindent 6 }}
        atlas-state: {{ $.Values.maintenance | ternary "maintenance" "serving" }}
    spec:
      terminationGracePeriodSeconds: {{ add $.Values.drainSeconds 20 }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "atlas.selector" $it | nindent 14 }}
      {{- include "atlas.pod" $it | nindent 6 }}
          args:
            - serve
            - {{ $role }}
            {{- if $.Values.maintenance }}
            - --maintenance
            {{- end }}
            - --inner-port={{ $own.innerPort }}
            {{- with $own.port }}
            - --port={{ . }}
            {{- end }}
          ports:
            - {name: inner, containerPort: {{ $own.innerPort }}}
            {{- with $own.port }}
            - {name: public, containerPort: {{ . }}}
          # Lets the ingress stop sending before the port closes.
          lifecycle:
            preStop:
              exec: {command: [sleep, "5"]}
            {{- end }}
          startupProbe:
            httpGet: {path: /healthz, port: inner}
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: inner}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            {{- /* A web pod that can store nothing must stay reachable: it still answers a crisis. */}}
            httpGet: {path: {{ eq $role "web" | ternary "/healthz" "/readyz" }}, port: inner}
            timeoutSeconds: 5
{{- end }}
---
apiVersion: v1
kind: Service
metadata: {{- include "atlas.metadata" $it | nindent 2 }}
spec:
  selector: {{- include "atlas.selector" $it | nindent 4 }}
  ports:
    - {name: inner, port: 9000, targetPort: inner}
    {{- if $own.port }}
    - {name: public, port: 80, targetPort: public}
    {{- end }}
{{- if and $runs $scales }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {{- include "atlas.metadata" $it | nindent 2 }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: {{ include "atlas.name" $it }}}
  minReplicas: {{ $own.replicas }}
  maxReplicas: {{ max $own.replicas $own.autoscaling.maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: {{ $own.autoscaling.cpuPercent }}}
{{- end }}
{{- if and $runs $own.replicas }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "atlas.metadata" $it | nindent 2 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {{- include "atlas.selector" $it | nindent 6 }}
{{- end }}
{{- end }}
