apiVersion: v2
name: rejected
description: Kubernetes refuses it until it is mended, so Helm records a failed release.
version: 1.0.0
