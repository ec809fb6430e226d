# Atlas on one machine, with PostgreSQL, Temporal, HTTPS and monitoring. See docs/production.md#one-machine-with-compose.
# Passwords come from .env, and Atlas's own settings from atlas.env. Needs Compose 2.24 or later.
name: atlas

x-container: &container
  security_opt: ["no-new-privileges:true"]
  logging: {driver: local}

x-server: &server
  <<: *container
  restart: unless-stopped

# Runs at each `up`, and changes nothing that is already right.
x-set-up: &set-up
  <<: *container
  restart: "no"
  cap_drop: [ALL]
  networks: [data]

x-timing: &timing
  interval: 10s
  timeout: 5s
  retries: 6
  start_period: 2m

services:
  atlas:
    <<: *server
    build: ..
    command: [up]
    # The dispatcher's lease goes by this name, so a new container takes it over at once.
    hostname: atlas
    init: true
    read_only: true
    cap_drop: [ALL]
    env_file: atlas.env
    environment:
      ATLAS_HOME: /home/atlas/.atlas
      ATLAS_PUBLIC_URL: https://${DOMAIN:?set it in .env}
      ATLAS_DOCS_URL: ${DOCS_URL:-}
      ATLAS_DATABASE_URL: postgresql://atlas:${DB_PASSWORD_ATLAS:?set it in .env}@postgres:5432/atlas
      ATLAS_TEMPORAL_ADDRESS: temporal:7233
      ATLAS_TEMPORAL_NAMESPACE: atlas
      ATLAS_DRAIN_SECONDS: "40"
      # Caddy's address is not fixed. Without this, every visitor would share its limit on sign-ins.
      FORWARDED_ALLOW_IPS: "*"
    stop_grace_period: 1m
    volumes:
      # The keys, the daily backups and the speech model.
      - atlas:/home/atlas
      # A backup is spooled here, and may not fit in memory.
      - scratch:/tmp
      - {type: bind, source: "${COPY_FOLDER:?set it in .env}", target: /copy, bind: {create_host_path: true}}
    ports: ["127.0.0.1:8000:8000"]
    networks: [edge, data, monitoring]
    depends_on:
      databases: {condition: service_completed_successfully}
      temporal-namespace: {condition: service_completed_successfully}
    healthcheck:
      <<: *timing
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz')"]

  caddy:
    <<: *server
    image: caddy:2.10.2-alpine
    environment:
      DOMAIN: ${DOMAIN:?set it in .env}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data
    # Certificates are got over this port too.
    ports: ["443:443"]
    networks: [edge]
    healthcheck:
      <<: *timing
      test: [CMD, nc, -z, 127.0.0.1, "443"]

  postgres:
    <<: *server
    image: postgres:17.6-alpine
    command: [postgres, -c, max_connections=200, -c, shared_buffers=512MB]
    environment:
      POSTGRES_PASSWORD: ${DB_PASSWORD_ROOT:?set it in .env}
    shm_size: 256mb
    stop_grace_period: 1m
    volumes:
      - postgres:/var/lib/postgresql/data
    networks: [data]
    healthcheck:
      <<: *timing
      # Over TCP, which the server that makes a new cluster does not listen on.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=postgres]

  databases:
    <<: *set-up
    image: postgres:17.6-alpine
    user: postgres
    entrypoint: [psql, --no-psqlrc, --quiet, --file, /set-up/databases.sql]
    environment:
      PGHOST: postgres
      PGPORT: "5432"
      PGUSER: postgres
      PGPASSWORD: ${DB_PASSWORD_ROOT:?set it in .env}
      DB_PASSWORD_ATLAS: ${DB_PASSWORD_ATLAS:?set it in .env}
      DB_PASSWORD_TEMPORAL: ${DB_PASSWORD_TEMPORAL:?set it in .env}
    volumes:
      - ./postgres:/set-up:ro
    depends_on:
      postgres: {condition: service_healthy}

  temporal-schema:
    <<: *set-up
    image: temporalio/admin-tools:1.31.2
    entrypoint: [sh, /set-up/schema.sh]
    environment:
      SQL_PLUGIN: postgres12
      SQL_HOST: postgres
      SQL_PORT: "5432"
      SQL_USER: temporal
      SQL_PASSWORD: ${DB_PASSWORD_TEMPORAL:?set it in .env}
    volumes:
      - ./temporal:/set-up:ro
    depends_on:
      databases: {condition: service_completed_successfully}

  # It asks for no password, so only Atlas and the database share its network.
  temporal:
    <<: *server
    image: temporalio/server:1.31.2
    cap_drop: [ALL]
    environment:
      DB: postgres12
      DB_PORT: "5432"
      POSTGRES_SEEDS: postgres
      POSTGRES_USER: temporal
      POSTGRES_PWD: ${DB_PASSWORD_TEMPORAL:?set it in .env}
      # For each of its four services.
      SQL_MAX_CONNS: "15"
      SQL_MAX_IDLE_CONNS: "15"
      SQL_VIS_MAX_CONNS: "5"
      SQL_VIS_MAX_IDLE_CONNS: "5"
      # Fixed from the first start on.
      NUM_HISTORY_SHARDS: "16"
      BIND_ON_IP: 0.0.0.0
      DYNAMIC_CONFIG_FILE_PATH: /set-up/dynamic-config.yaml
      LOG_LEVEL: warn
    volumes:
      - ./temporal:/set-up:ro
    networks: [data]
    depends_on:
      temporal-schema: {condition: service_completed_successfully}
    healthcheck:
      <<: *timing
      test: [CMD, nc, -z, 127.0.0.1, "7233"]

  temporal-namespace:
    <<: *set-up
    image: temporalio/admin-tools:1.31.2
    entrypoint: [sh, /set-up/namespace.sh]
    environment:
      TEMPORAL_ADDRESS: temporal:7233
      TEMPORAL_NAMESPACE: atlas
    volumes:
      - ./temporal:/set-up:ro
    depends_on:
      temporal: {condition: service_healthy}

  prometheus:
    <<: *server
    image: prom/prometheus:v3.5.0
    cap_drop: [ALL]
    command:
      - --config.file=/etc/prometheus/prometheus.yaml
      - --storage.tsdb.path=/prometheus
      # The objectives look back 30 days.
      - --storage.tsdb.retention.time=90d
      - --web.external-url=http://localhost:9090
    environment:
      DOCS_URL: ${DOCS_URL:-}
    volumes:
      - ./prometheus.yaml:/etc/prometheus/prometheus.yaml:ro
      - ../helm/atlas/files/rules:/etc/prometheus/rules:ro
      - prometheus:/prometheus
    ports: ["127.0.0.1:9090:9090"]
    networks: [monitoring]
    healthcheck:
      <<: *timing
      test: [CMD, wget, -qO-, "http://127.0.0.1:9090/-/ready"]

  alertmanager:
    <<: *server
    image: prom/alertmanager:v0.28.1
    cap_drop: [ALL]
    command:
      - --config.file=/etc/alertmanager/atlas.yaml
      - --storage.path=/alertmanager
      - --cluster.listen-address=
      - --web.external-url=http://localhost:9093
    configs:
      - {source: alertmanager, target: /etc/alertmanager/atlas.yaml}
    volumes:
      - alertmanager:/alertmanager
    ports: ["127.0.0.1:9093:9093"]
    networks: [monitoring]
    healthcheck:
      <<: *timing
      test: [CMD, wget, -qO-, "http://127.0.0.1:9093/-/ready"]

  grafana:
    <<: *server
    image: grafana/grafana:12.3.1
    cap_drop: [ALL]
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?set it in .env}
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/service-health.json
    volumes:
      - ./grafana/datasources:/etc/grafana/provisioning/datasources:ro
      - ./grafana/dashboards:/etc/grafana/provisioning/dashboards:ro
      - ../helm/atlas/files/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    ports: ["127.0.0.1:3000:3000"]
    networks: [monitoring]
    healthcheck:
      <<: *timing
      test: [CMD, wget, -qO-, "http://127.0.0.1:3000/api/health"]

configs:
  # Written here, since Alertmanager reads no variables and a receiver holds a secret.
  alertmanager:
    content: |
      route:
        receiver: operator
        group_by: [alertname, namespace, installation, role]
        group_wait: 10s
        group_interval: 1m
        repeat_interval: 24h
        routes:
          - matchers: [severity = page]
            repeat_interval: 15m
      receivers:
        - name: operator
          ${ALERT_RECEIVER:?set it in .env, or alerts would reach nobody}

networks:
  edge:
  data: {internal: true}
  monitoring:

volumes:
  atlas:
  scratch:
  caddy:
  postgres:
  prometheus:
  alertmanager:
  grafana:
