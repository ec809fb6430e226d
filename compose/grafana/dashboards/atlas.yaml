apiVersion: 1
providers:
  - name: atlas
    folder: Atlas
    type: file
    options: {path: /etc/grafana/dashboards}
