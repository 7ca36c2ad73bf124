resources: [../../server]
nameSuffix: -checking
labels:
  - pairs: {app.kubernetes.io/component: checking}
    includeSelectors: true
