apiVersion: v2
name: slow
description: Until it is mended it has a deployment, which no node ever runs, so Helm waits.
version: 1.0.0
