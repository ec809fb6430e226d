global:
  scrape_interval: 15s
  evaluation_interval: 15s
  external_labels:
    atlas_docs_url: ${DOCS_URL}

rule_files: [rules/*.yaml]

alerting:
  alertmanagers:
    - static_configs: [{targets: ["alertmanager:9093"]}]

scrape_configs:
  - job_name: atlas
    static_configs:
      # The dashboards choose an installation by its namespace.
      - {targets: ["atlas:8000"], labels: {namespace: atlas}}
