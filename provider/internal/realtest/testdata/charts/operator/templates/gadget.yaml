apiVersion: {{ .Values.global.group | default .Release.Namespace }}.example.com/v1
kind: Gadget
metadata:
  name: {{ .Release.Name }}
spec:
  replicas: {{ .Values.replicas }}
