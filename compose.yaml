# docker compose up -d                    on processors
# docker compose up -d termbound-cuda     on an NVIDIA GPU

x-termbound: &termbound
  ports: ["127.0.0.1:8000:8000"] # for a reverse proxy on this host
  volumes: ["home:/data"]
  env_file:
    - path: termbound.env
      required: false
  restart: unless-stopped
  stop_grace_period: 310s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  termbound:
    <<: *termbound
    build: { context: ., target: cpu }

  termbound-cuda:
    <<: *termbound
    build: { context: ., target: cuda }
    profiles: [cuda]
    deploy:
      resources:
        reservations:
          devices: [{ driver: nvidia, count: 1, capabilities: [gpu] }]

volumes:
  home:
