# A cluster on one machine. docs/operations.md has the steps.
name: gridwork

x-gridwork: &gridwork
  image: gridwork
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    GRIDWORK_KAFKA: kafka:9092
    GRIDWORK_DATABASE_URL: postgresql://gridwork:${POSTGRES_PASSWORD:?set it to letters and digits}@postgres/gridwork
    GRIDWORK_JOBS_ADDRESS: jobs:7400
    GRIDWORK_CONVERSION_ADDRESS: conversion:7400
    GRIDWORK_CHECKING_ADDRESS: checking:7400
    GRIDWORK_DICTIONARY_ADDRESS: dictionary:7400
    GRIDWORK_SOLVER_ADDRESS: solver:7400
    GRIDWORK_LIBRARY_ADDRESS: library:7400
    GRIDWORK_CORS_ORIGINS: ${GRIDWORK_CORS_ORIGINS:-}
  depends_on:
    postgres:
      condition: service_healthy
    kafka:
      condition: service_started
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  restart: unless-stopped
  stop_grace_period: 30s

services:
  gateway:
    <<: *gridwork
    command: [serve, gateway]
    ports: ["127.0.0.1:7400:7400", "127.0.0.1:8400:8400"]
  jobs:
    <<: *gridwork
    command: [serve, jobs]
  conversion:
    <<: *gridwork
    command: [serve, conversion]
  checking:
    <<: *gridwork
    command: [serve, checking]
  dictionary:
    <<: *gridwork
    command: [serve, dictionary]
  solver:
    <<: *gridwork
    command: [serve, solver]
    deploy:
      replicas: 2
  library:
    <<: *gridwork
    command: [serve, library]

  kafka:
    image: apache/kafka:4.4.0
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka:9093
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    volumes: [kafka:/var/lib/kafka/data]
    restart: unless-stopped

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: gridwork
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it to letters and digits}
    command: [postgres, -c, max_connections=300]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=gridwork]
      interval: 2s
      retries: 30
    volumes: [postgres:/var/lib/postgresql/data]
    restart: unless-stopped

  prometheus:
    image: prom/prometheus:v2.42.0
    volumes: [./prometheus:/etc/prometheus:ro, prometheus:/prometheus]
    ports: ["127.0.0.1:9090:9090"]
    restart: unless-stopped

volumes:
  kafka:
  postgres:
  prometheus:
