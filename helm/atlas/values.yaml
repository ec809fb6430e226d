# The schema requires image.repository, publicUrl, temporal.address and everything under storage.
# Monitoring needs docsUrl.
image:
  repository: ""
  # Default: the chart's appVersion.
  tag: ""
  # sha256:..., which pins the image whatever the tag says.
  digest: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# Where traders, Telegram and Stripe reach Atlas. The ingress takes its host from this.
publicUrl: ""

# Where whoever is paged can read Atlas's docs folder. Each alert links to runbook.md under it.
docsUrl: ""

# Stops every role and the backups, pages nobody, and readies the restore Job: docs/runbook.md#restoring.
maintenance: false

database:
  # PostgreSQL's max_connections or, behind PgBouncer, its max_client_conn. The chart shares them out, 5 to 10 for each
  # pod, and refuses replicas that could need more. Raise it before you raise a maxReplicas.
  maxConnections: 100

temporal:
  address: ""
  namespace: default
  # An API key in the Secret turns TLS on by itself.
  tls: false
  # Each of these does too. For mTLS, a Secret with tls.crt and tls.key.
  clientCertSecret: ""
  # For a private authority, a Secret with ca.crt. It may be the same one.
  caSecret: ""
  # The name in the server's certificate, if it is not the address's.
  serverName: ""

storage:
  keyStore: ""
  keyMirror: ""
  archiveStore: ""
  backupStore: ""
  kmsKeyId: ""

# A Secret that you make, with one key for each variable. Only ATLAS_DATABASE_URL must be there. Each workload is given
# just the keys that its role needs.
existingSecret: atlas

# ConfigMaps that you make. Each is mounted in the four roles, and its setting points there.
files:
  # With terms.md, age.md, disclaimer.md, privacy.md and deletion.md.
  legal: ""
  # With helplines.yaml.
  helplines: ""
  # With news.txt.
  newsCalendar: ""

# These are for every workload. Each can also stand under web, control, agent, alfred, jobs or restore, for that one.
# Settings, by their variable's name. A secret here is refused.
env: {}
# More secrets, as VARIABLE: its key in existingSecret.
secretEnv: {}
podAnnotations: {}
affinity: {}
extraVolumes: []
extraVolumeMounts: []

web:
  replicas: 2
  port: 8000
  innerPort: 9000
  autoscaling: {enabled: true, maxReplicas: 3, cpuPercent: 70}
  resources:
    requests: {cpu: 200m, memory: 448Mi}
    limits: {memory: 1Gi}
  serviceAccountAnnotations: {}
  env: {}

# Holds the workflow cache, and transcribes voice notes and parses statements in child processes.
control:
  replicas: 2
  innerPort: 9000
  autoscaling: {enabled: false, maxReplicas: 4, cpuPercent: 70}
  resources:
    requests: {cpu: 500m, memory: 1Gi}
    limits: {memory: 6Gi}
  serviceAccountAnnotations: {}
  env: {}

agent:
  replicas: 2
  innerPort: 9000
  autoscaling: {enabled: true, maxReplicas: 3, cpuPercent: 60}
  resources:
    requests: {cpu: 500m, memory: 768Mi}
    limits: {memory: 1536Mi}
  serviceAccountAnnotations: {}
  env: {}

alfred:
  innerPort: 9000
  # Gives Alfred the bot's token, so that his findings reach ATLAS_OPERATOR_CHAT.
  tellsTelegram: false
  resources:
    requests: {cpu: 50m, memory: 256Mi}
    limits: {memory: 512Mi}
  serviceAccountAnnotations: {}
  env: {}

# The migration and the daily backup.
jobs:
  backupSchedule: "17 6 * * *"
  # A backup that hangs is ended after this long, since it would hold up every later one.
  backupDeadlineSeconds: 7200
  resources:
    requests: {cpu: 200m, memory: 256Mi}
    limits: {memory: 1Gi}
  serviceAccountAnnotations: {}
  env: {}

# Its service account and its Job exist only during maintenance.
restore:
  # One backup's folder, or a copy. Default: the newest in storage.backupStore.
  from: ""
  resources:
    requests: {cpu: 500m, memory: 512Mi}
    limits: {memory: 2Gi}
  serviceAccountAnnotations: {}
  env: {}

# How long a turn that is under way may go on after SIGTERM. One that is cut short is retried elsewhere.
drainSeconds: 40

# Each pod's /tmp: downloaded models, and a backup on its way to the store.
scratchSize: 8Gi

ingress:
  enabled: true
  className: ""
  # Bodies of 20 MB, for statements, and no access log, since a chat's address is its secret. For another controller,
  # add its own. The error log is set in the controller: see docs/production.md#kubernetes.
  annotations:
    nginx.ingress.kubernetes.io/proxy-body-size: 21m
    nginx.ingress.kubernetes.io/enable-access-log: "false"
  tlsSecret: ""
  # Whose X-Forwarded-For is believed. Without it, all visitors would share the controller's rate limits.
  trustedProxies: [10.0.0.0/8, 100.64.0.0/10, 172.16.0.0/12, 192.168.0.0/16, "fc00::/7"]

networkPolicy:
  enabled: true
  # Only pods in these two namespaces get in: the ingress controller's, and Prometheus's.
  ingressNamespace: ingress-nginx
  monitoringNamespace: monitoring
  # HTTPS, SMTP, PostgreSQL, PgBouncer and Temporal. DNS is open too, as is the port of temporal.address and of each
  # http(s) address under an `env`. For a Service in the cluster it is the pod's port that counts, if that differs.
  # A NetworkPolicy cannot name hosts; narrow it with `egressTo`.
  egressPorts: [443, 465, 587, 5432, 6432, 7233]
  egressTo: []
  # More rules, as a NetworkPolicy writes them.
  extraEgress: []

# The dashboards need Grafana's sidecar.
monitoring:
  enabled: true
  # A ServiceMonitor and PrometheusRules if true, and a ConfigMap for a plain Prometheus if false. `auto` asks the
  # cluster whether it has the Prometheus operator, which `helm template` cannot.
  operator: auto
  # kube-prometheus-stack ignores rules and monitors unless `release` is the name that it was installed under.
  labels:
    release: kube-prometheus-stack

nodeSelector: {}
tolerations: []
