apiVersion: v1
kind: Namespace
metadata:
  name: hardwall
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
# Whoever can create Pods in a namespace can read its Secrets, so keep nothing else here.
apiVersion: v1
kind: Namespace
metadata:
  name: hardwall-runners
  labels:
    pod-security.kubernetes.io/enforce: restricted
