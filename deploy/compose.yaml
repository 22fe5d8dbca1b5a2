# PostgreSQL, two servers and nginx. See docs/deployment.md.
#   POSTGRES_PASSWORD=... docker compose -f deploy/compose.yaml up --build
name: qiju

x-server: &server
  build: ..
  restart: unless-stopped
  depends_on:
    postgres:
      condition: service_healthy
  environment:
    QIJU_DATABASE: postgres://qiju@postgres/qiju
    PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    QIJU_TRUSTED_PROXY: 172.30.77.10
    QIJU_METRICS_LISTEN: 0.0.0.0:9090
    QIJU_LOG_FORMAT: json

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: qiju
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, qiju]
      interval: 2s
      retries: 30

  # nginx looks addresses up only at its start, so the servers keep theirs.
  one:
    <<: *server
    networks:
      default:
        ipv4_address: 172.30.77.11
  two:
    <<: *server
    networks:
      default:
        ipv4_address: 172.30.77.12

  proxy:
    image: nginx:stable
    restart: unless-stopped
    depends_on: [one, two]
    # On loopback until nginx.conf has a certificate.
    ports:
      - 127.0.0.1:8080:80
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
    networks:
      default:
        ipv4_address: 172.30.77.10

networks:
  default:
    ipam:
      config:
        - subnet: 172.30.77.0/24
          ip_range: 172.30.77.128/25

volumes:
  postgres:
