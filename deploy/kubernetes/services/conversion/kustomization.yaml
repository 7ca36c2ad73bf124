resources: [../../server]
nameSuffix: -conversion
labels:
  - pairs: {app.kubernetes.io/component: conversion}
    includeSelectors: true
