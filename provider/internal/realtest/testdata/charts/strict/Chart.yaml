apiVersion: v2
name: strict
description: Its schema takes no value that it does not know, under global either.
version: 1.0.0
