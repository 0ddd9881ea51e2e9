# Settings come from a file named .env beside this one: see docs/running.md.
services:
  emberclock:
    build: .
    restart: unless-stopped
    ports:
      - "3000:3000"
    environment:
      DATABASE_URL: postgres://emberclock@postgres/emberclock
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
      # In a container, the server can't see the address that phones would use.
      EMBERCLOCK_PUBLIC_URL: ${EMBERCLOCK_PUBLIC_URL:?give the address that players will open}
      EMBERCLOCK_CREATE_KEY: ${EMBERCLOCK_CREATE_KEY:-}
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:18
    restart: unless-stopped
    environment:
      POSTGRES_USER: emberclock
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes:
      - tables:/var/lib/postgresql
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "emberclock"]
      interval: 5s
      retries: 12

volumes:
  tables:
