rule_files: [alerts.yml]

tests:
  - name: a queue with no worker pages, and an empty one does not
    interval: 1m
    input_series:
      - {series: 'gridwork_jobs_queued{service="solver"}', values: 4x10}
      - {series: 'gridwork_worker_slots{service="solver"}', values: 0x10}
      - {series: 'gridwork_jobs_queued{service="checking"}', values: 0x10}
      - {series: 'gridwork_worker_slots{service="checking"}', values: 0x10}
    alert_rule_test:
      - eval_time: 5m
        alertname: GridworkJobsHaveNoWorker
        exp_alerts:
          - exp_labels: {service: solver, severity: critical}
            exp_annotations: {summary: "Jobs wait for solver, which has no live worker."}

  - name: one dead job warns
    interval: 1m
    input_series:
      - {series: 'gridwork_jobs_ended_total{service="solver",state="dead"}', values: 0 0 1 1 1}
    alert_rule_test:
      - eval_time: 4m
        alertname: GridworkJobsDied
        exp_alerts:
          - exp_labels: {service: solver, severity: warning}
            exp_annotations: {summary: "Jobs of solver died: see `gridwork jobs dead`."}
