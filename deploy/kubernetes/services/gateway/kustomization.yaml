resources: [../../server]
nameSuffix: -gateway
labels:
  - pairs: {app.kubernetes.io/component: gateway}
    includeSelectors: true
patches:
  - target: {kind: Service}
    # An ordinary service, for an ingress to point at.
    patch: |-
      - {op: remove, path: /spec/clusterIP}
