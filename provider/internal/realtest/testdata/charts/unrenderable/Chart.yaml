apiVersion: v2
name: unrenderable
description: Its template fails until it is mended, so Helm records nothing.
version: 1.0.0
