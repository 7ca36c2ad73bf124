resources: [../../server]
nameSuffix: -solver
labels:
  - pairs: {app.kubernetes.io/component: solver}
    includeSelectors: true
patches:
  - target: {kind: Deployment}
    # The autoscaler sets the replicas, and each has a core for each of its two slots.
    patch: |-
      - {op: remove, path: /spec/replicas}
      - {op: replace, path: /spec/template/spec/containers/0/resources/requests, value: {cpu: "2", memory: 2Gi}}
