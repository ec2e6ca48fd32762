global: {}
