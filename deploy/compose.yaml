# docker compose -f deploy/compose.yaml up --build --detach
services:
  xblast:
    build: ..
    restart: unless-stopped
    ports:
      - "2016:2016"
      - "8016:8016"
      - "127.0.0.1:9016:9016"
    environment:
      XBLAST_REPLAYS: /replays
      XBLAST_REPLAYS_MAX_MB: "1000"
      XBLAST_DRAIN_TIMEOUT: "200"
      XBLAST_PUBLIC_URL: ${XBLAST_PUBLIC_URL:-}
      XBLAST_PASSWORD: ${XBLAST_PASSWORD:-}
    volumes:
      - replays:/replays
    # Longer than the drain, or Docker would kill matches that are about to end.
    stop_grace_period: 210s
    read_only: true
    cap_drop: [ALL]

volumes:
  replays:
