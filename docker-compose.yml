# docs/hosting.md says what goes in the .env file beside this one.
name: starhold

x-starhold: &starhold
  # With no `image`, each service has a tag of its own over the same layers. One tag would be a race.
  build: .
  pull_policy: build
  restart: unless-stopped
  init: true
  environment:
    STARHOLD_URL: ${STARHOLD_URL:?Set the address that people will use}
    STARHOLD_SECRET_KEY: ${STARHOLD_SECRET_KEY:?Set it to 50 or more random characters}
    DATABASE_URL: postgres://starhold:${POSTGRES_PASSWORD:?Set it to random letters and digits}@postgres/starhold
    REDIS_URL: redis://valkey/0
    STARHOLD_ALIVE_FILE: /tmp/starhold-alive
    STARHOLD_PROXY_COUNT: ${STARHOLD_PROXY_COUNT:-1}
    STARHOLD_ALLOWED_HOSTS: ${STARHOLD_ALLOWED_HOSTS:-}
    STARHOLD_HSTS_SECONDS: ${STARHOLD_HSTS_SECONDS:-31536000}
    STARHOLD_OPEN_SIGNUP: ${STARHOLD_OPEN_SIGNUP:-false}
    STARHOLD_BACKUPS_KEPT: ${STARHOLD_BACKUPS_KEPT:-14}
    STARHOLD_WEBHOOK_HOSTS: ${STARHOLD_WEBHOOK_HOSTS:-}
    STARHOLD_PUSH_HOSTS: ${STARHOLD_PUSH_HOSTS:-}
    STARHOLD_FROM_EMAIL: ${STARHOLD_FROM_EMAIL:-starhold@localhost}
    EMAIL_URL: ${EMAIL_URL:-}
  volumes:
    - data:/data
  depends_on:
    upgrade:
      condition: service_completed_successfully
    valkey:
      condition: service_healthy

x-worker: &worker
  <<: *starhold
  healthcheck:
    # It touches this file at each task, and beat sends every queue one now and then.
    test: [CMD-SHELL, "test -n \"$$(find /tmp/starhold-alive -mmin -5)\""]
    interval: 30s
    start_period: 90s

services:
  upgrade:
    <<: *starhold
    command: [upgrade]
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *starhold
    command: [web, --host, 0.0.0.0, --workers, "${STARHOLD_WEB_WORKERS:-2}"]
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz', timeout=5)"]
      interval: 15s
      start_period: 30s

  game:
    <<: *worker
    command: [worker, game]

  outbox:
    <<: *worker
    command: [worker, outbox]

  forecasts:
    <<: *worker
    command: [worker, forecasts]

  beat:
    <<: *worker
    command: [beat]

  postgres:
    image: postgres:17
    restart: unless-stopped
    # A web worker opens up to 17 connections. The 100 are for the other services and for commands.
    command: [sh, -c, "exec docker-entrypoint.sh postgres -c max_connections=$$((17 * WEB_WORKERS + 100))"]
    environment:
      WEB_WORKERS: ${STARHOLD_WEB_WORKERS:-2}
      POSTGRES_USER: starhold
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it to random letters and digits}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, starhold]
      interval: 5s
      start_period: 30s

  valkey:
    image: valkey/valkey:8
    restart: unless-stopped
    # Everything that matters is a row, so there is nothing to save.
    command: [valkey-server, --save, ""]
    healthcheck:
      test: [CMD, valkey-cli, ping]
      interval: 5s

  proxy:
    image: caddy:2
    profiles: [tls]
    restart: unless-stopped
    # Caddy gets the certificate, and passes event streams on without buffering.
    # It refuses an address that ends in a slash.
    command: [sh, -c, 'exec caddy reverse-proxy --from "$$(echo "$$STARHOLD_URL" | cut -d/ -f1-3)" --to web:8000']
    environment:
      STARHOLD_URL: ${STARHOLD_URL:?}
    ports:
      - 80:80
      - 443:443
    volumes:
      - certificates:/data
    depends_on:
      web:
        condition: service_healthy

volumes:
  data:
  postgres:
  certificates:
