# Adds PostgreSQL to compose.yaml. Put POSTGRES_PASSWORD in .env too.
services:
  tavla:
    environment:
      TAVLA_DATABASE: postgresql://tavla@postgres/tavla
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: tavla
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      # By TCP, because a new database first runs on its socket alone, and then restarts.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "tavla"]
      interval: 5s
      retries: 12
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped

volumes:
  postgres:
