resources: [../../server]
nameSuffix: -jobs
labels:
  - pairs: {app.kubernetes.io/component: jobs}
    includeSelectors: true
