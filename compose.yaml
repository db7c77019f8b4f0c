# One server on PostgreSQL. `--profile https` puts Caddy in front. See docs/operating.md.
services:
  eights:
    build: .
    restart: unless-stopped
    stop_grace_period: 25s
    ports:
      - 127.0.0.1:8000:8000
    environment:
      EIGHTS_DATABASE: postgresql://eights@database/eights
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD to a password of your choice}
      EIGHTS_PUBLIC_URL: ${EIGHTS_PUBLIC_URL:-}
      # The proxy's requests arrive from Docker's network, which has private addresses.
      EIGHTS_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    depends_on:
      database:
        condition: service_healthy

  caddy:
    image: caddy:2
    profiles: [https]
    restart: unless-stopped
    ports:
      - 80:80
      - 443:443
    environment:
      EIGHTS_DOMAIN: ${EIGHTS_DOMAIN:-localhost}
      EIGHTS_UPSTREAM: eights:8000
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on: [eights]

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: eights
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, eights]
      interval: 2s
      retries: 30

volumes:
  certificates:
  database:
