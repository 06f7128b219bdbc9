apiVersion: v1
kind: ServiceAccount
metadata: { name: hardwall, namespace: hardwall }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: hardwall, namespace: hardwall }
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: hardwall
  template:
    metadata:
      labels:
        app.kubernetes.io/name: hardwall
    spec:
      serviceAccountName: hardwall
      enableServiceLinks: false
      # The pause before SIGTERM, 25 seconds of draining, and the removal of its Pods.
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: hardwall
          image: hardwall-daemon
          # The script is inside the package's folder, where its imports resolve.
          command: [node, /opt/hardwall/start/serve.mjs]
          env:
            - name: HARDWALL_API_KEY
              valueFrom:
                secretKeyRef: { name: hardwall, key: api-key }
            - name: DATABASE_URL
              valueFrom:
                secretKeyRef: { name: hardwall, key: database-url }
          ports:
            - { name: api, containerPort: 7420 }
            - { name: admin, containerPort: 7421 }
          startupProbe:
            httpGet: { path: /healthz, port: admin }
            timeoutSeconds: 5
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /healthz, port: admin }
            timeoutSeconds: 10
            failureThreshold: 12
          readinessProbe:
            httpGet: { path: /readyz, port: admin }
            timeoutSeconds: 10
          lifecycle:
            # So that the Service has stopped sending here before admission stops.
            preStop:
              sleep: { seconds: 5 }
          resources:
            requests: { cpu: 500m, memory: 1536Mi }
            limits: { memory: 1536Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - { name: config, mountPath: /opt/hardwall/start, readOnly: true }
      volumes:
        - name: config
          configMap: { name: hardwall }
---
apiVersion: v1
kind: Service
metadata: { name: hardwall, namespace: hardwall }
spec:
  selector:
    app.kubernetes.io/name: hardwall
  # A context or a workspace lives in one replica, so a client that reconnects must reach the same one.
  sessionAffinity: ClientIP
  ports:
    - { name: api, port: 7420, targetPort: api }
---
# Egress is left open, because the addresses of the API server and the database are particular to your cluster.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: hardwall, namespace: hardwall }
spec:
  podSelector: {}
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector: {}
          podSelector:
            matchLabels: { hardwall-client: 'true' }
      ports:
        - port: api
    - from:
        - namespaceSelector:
            matchLabels: { kubernetes.io/metadata.name: monitoring }
      ports:
        - port: admin
