apiVersion: v2
name: demo
description: A config map that holds the values and the chart's version.
version: 2.0.0
olderVersions: [1.1.0, 1.0.0]
