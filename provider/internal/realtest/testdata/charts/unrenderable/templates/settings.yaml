{{ if not .Values.mended }}{{ fail "set mended to true" }}{{ end }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
data:
  key: value
