global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: gridwork
    # Under Compose, a service's name resolves to all of its replicas.
    dns_sd_configs:
      - names: [gateway, jobs, conversion, checking, dictionary, solver, library]
        type: A
        port: 8400
    relabel_configs:
      - source_labels: [__meta_dns_name]
        target_label: role
