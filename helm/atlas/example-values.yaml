image:
  repository: registry.example.com/atlas
publicUrl: https://coach.example.com
docsUrl: https://git.example.com/atlas/blob/main/docs
temporal:
  address: us-east-1.aws.api.temporal.io:7233
  namespace: atlas.a1b2c
# The policies in iam/ name these buckets.
storage:
  keyStore: s3://example-atlas-keys/keys
  keyMirror: s3://example-atlas-key-mirror/keys
  archiveStore: s3://example-atlas-data/archives
  backupStore: s3://example-atlas-data/backups
  kmsKeyId: alias/atlas
env:
  AWS_DEFAULT_REGION: us-east-1
  # Checkout stays closed until a crisis would reach a person. Give a chat, or say that you have seen Prometheus page.
  # ATLAS_OPERATOR_CHAT: "YOUR CHAT'S ID"
  # ATLAS_ALERTS_BY_PROMETHEUS: "true"
monitoring:
  labels:
    # The name that kube-prometheus-stack was installed under, if you use it.
    release: kube-prometheus-stack
ingress:
  className: nginx
  tlsSecret: coach-tls
