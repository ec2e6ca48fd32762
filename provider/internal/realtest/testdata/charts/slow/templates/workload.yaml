apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
data:
  mended: {{ quote .Values.mended }}
{{- if not .Values.mended }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
spec:
  selector:
    matchLabels: {app: slow}
  template:
    metadata:
      labels: {app: slow}
    spec:
      containers:
        - {name: slow, image: slow}
{{- end }}
