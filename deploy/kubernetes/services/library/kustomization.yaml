resources: [../../server]
nameSuffix: -library
labels:
  - pairs: {app.kubernetes.io/component: library}
    includeSelectors: true
