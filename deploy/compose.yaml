# Tavla on SQLite, behind Caddy. Put TAVLA_DOMAIN=tavla.example.org in a file .env beside this one.
name: tavla

services:
  tavla:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      TAVLA_PUBLIC_URL: https://${TAVLA_DOMAIN:?set it in deploy/.env}
      # Only this file's containers can reach Tavla, and Docker takes their addresses from these.
      TAVLA_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,fd00::/8
    volumes:
      - data:/data
    init: true
    restart: unless-stopped

  caddy:
    image: caddy:2
    environment:
      TAVLA_DOMAIN: ${TAVLA_DOMAIN}
      TAVLA_UPSTREAM: tavla:8565
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

networks:
  default:
    # Without IPv6 here, Docker relays every IPv6 visitor from one address, and they share its limits.
    enable_ipv6: true
    ipam:
      config:
        - subnet: fd7a:8565:c1b0::/64

volumes:
  data:
  certificates:
