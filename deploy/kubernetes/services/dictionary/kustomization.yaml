resources: [../../server]
nameSuffix: -dictionary
labels:
  - pairs: {app.kubernetes.io/component: dictionary}
    includeSelectors: true
