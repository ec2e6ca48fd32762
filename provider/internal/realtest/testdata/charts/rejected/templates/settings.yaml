apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
data:
  {{ ternary "key" "not a key" .Values.mended }}: value
