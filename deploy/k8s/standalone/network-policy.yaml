apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: hardwall
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: hardwall
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector:
            matchLabels: { hardwall-client: 'true' }
      ports:
        - port: api
    - from:
        - namespaceSelector:
            matchLabels: { kubernetes.io/metadata.name: monitoring }
      ports:
        - port: admin
  # Tools and fetch run in the client, so the daemon calls nothing, not even DNS.
  egress: []
