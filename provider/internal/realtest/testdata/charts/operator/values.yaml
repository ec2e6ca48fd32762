replicas: 1
global: {}
