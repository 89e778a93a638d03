# Two nodes on PostgreSQL and Valkey, behind a proxy, with nightly backups.
# Put the secrets in .env, then:
#   docker compose --file docker-compose.cluster.yml up --detach
# docs/deployment.md has the steps.
name: tablee-cluster

x-node: &node
  build: .
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  networks: [front, back]
  depends_on:
    postgres: { condition: service_healthy }
    valkey: { condition: service_healthy }
  env_file:
    - path: .env
      required: false
  environment:
    PORT: 8000
    TABLEE_DATABASE_URL: postgresql://tablee:${POSTGRES_PASSWORD:?put one in .env}@postgres/tablee
    TABLEE_REDIS_URL: redis://:${VALKEY_PASSWORD:?put one in .env}@valkey:6379
    TABLEE_ADMIN_TOKEN: ${TABLEE_ADMIN_TOKEN:?put one in .env}
    # Docker picks the proxy's address from these, and a node publishes no port of its own.
    TABLEE_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16

services:
  node-a: *node
  node-b: *node

  proxy:
    image: caddy:2
    restart: unless-stopped
    networks: [edge, front]
    depends_on: [node-a, node-b]
    ports:
      - "80:80"
      - "443:443"
    environment:
      SITE: ${SITE:-localhost}
      UPSTREAMS: node-a:8000 node-b:8000
      CADDY_OPTIONS: ${CADDY_OPTIONS:-}
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  postgres:
    image: postgres:17
    restart: unless-stopped
    networks: [back]
    environment:
      POSTGRES_USER: tablee
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put one in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Ask over TCP. During its first set-up, the image already answers on its Unix socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tablee]
      interval: 2s
      retries: 30

  backup:
    image: postgres:17
    init: true
    restart: unless-stopped
    networks: [back]
    depends_on:
      postgres: { condition: service_healthy }
    environment:
      PGHOST: postgres
      PGUSER: tablee
      PGPASSWORD: ${POSTGRES_PASSWORD:?put one in .env}
      TABLEE_BACKUPS: ${TABLEE_BACKUPS:-7}
    working_dir: /backups
    # Every hour, so that a night that was missed or failed is made up for.
    command: [sh, -c, "while true; do sh /backup-postgres.sh nightly; sleep 3600; done"]
    volumes:
      - ./deploy/backup-postgres.sh:/backup-postgres.sh:ro
      - backups:/backups

  valkey:
    image: valkey/valkey:9
    restart: unless-stopped
    networks: [back]
    # Nothing in Valkey needs to outlive a restart, so it writes nothing to disk.
    command: [valkey-server, --save, "", --requirepass, "${VALKEY_PASSWORD:?put one in .env}"]
    environment:
      VALKEYCLI_AUTH: ${VALKEY_PASSWORD:?put one in .env}
    healthcheck:
      test: [CMD-SHELL, valkey-cli ping | grep -q PONG]
      interval: 2s
      retries: 30

networks:
  # Without IPv6 here, Docker relays IPv6 visitors from its own address, under one rate limit.
  edge:
    enable_ipv6: ${IPV6:-true}
  front:
  back:
    internal: true

volumes:
  database:
  backups:
  certificates:
