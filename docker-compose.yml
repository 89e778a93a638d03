# One server, with its SQLite database on a volume:  docker compose up --detach
# With TLS in front, once .env names the domain:     docker compose --profile tls up --detach
# docs/deployment.md has the steps.
name: tablee

services:
  app:
    build: .
    init: true
    restart: unless-stopped
    cap_drop: [ALL]
    ports:
      # This port has no TLS, so only this machine can reach it unless .env says PUBLISH=8000.
      - "${PUBLISH:-127.0.0.1:8000}:8000"
    env_file:
      - path: .env
        required: false
    environment:
      # This overrides any PORT in .env. To change the port outside the container, set PUBLISH.
      PORT: 8000
      TABLEE_TRUSTED_PROXIES: ${TABLEE_TRUSTED_PROXIES:-172.29.80.2}
    volumes:
      - data:/data

  proxy:
    profiles: [tls]
    image: caddy:2
    restart: unless-stopped
    depends_on: [app]
    ports:
      - "80:80"
      - "443:443"
    environment:
      SITE: ${SITE:-localhost}
      UPSTREAMS: app:8000
      HEALTH_PATH: /
      CADDY_OPTIONS: ${CADDY_OPTIONS:-}
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks:
      edge:
      default:
        # A fixed address, so that the app trusts forwarding headers from the proxy alone.
        ipv4_address: 172.29.80.2

networks:
  # Without IPv6 here, Docker relays IPv6 visitors from its own address, under one rate limit.
  edge:
    enable_ipv6: ${IPV6:-true}
  default:
    ipam:
      config:
        - subnet: 172.29.80.0/24
          gateway: 172.29.80.1
          ip_range: 172.29.80.128/25

volumes:
  data:
  certificates:
