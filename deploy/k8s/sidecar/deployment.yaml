# Your app's Pod, with the daemon on its loopback. Native sidecars need Kubernetes 1.29.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: my-app
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: my-app
  template:
    metadata:
      labels:
        app.kubernetes.io/name: my-app
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      initContainers:
        - name: hardwall
          image: hardwall-daemon
          # It starts before the app, and stops after it.
          restartPolicy: Always
          args:
            - serve
            - --host=127.0.0.1
            - --admin-port=7421
            - --config=/etc/hardwall/config.json
          env:
            - name: HARDWALL_API_KEY
              valueFrom:
                secretKeyRef: { name: hardwall, key: api-key }
          # Commands, since the kubelet cannot reach a Pod's loopback.
          startupProbe: &ready
            exec:
              command: [node, -e, "fetch('http://127.0.0.1:7421/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 12
          readinessProbe: *ready
          livenessProbe:
            exec:
              command: [node, -e, "fetch('http://127.0.0.1:7421/healthz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
            timeoutSeconds: 5
            failureThreshold: 6
          resources:
            # Sized for config.json: see "Memory" in docs/deployment.md.
            requests: { cpu: 500m, memory: 4Gi }
            limits: { memory: 4Gi }
          securityContext:
            runAsUser: 65532
            runAsGroup: 65532
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - { name: hardwall-config, mountPath: /etc/hardwall, readOnly: true }
      containers:
        - name: app
          # Yours. It calls connect('http://127.0.0.1:7420').
          image: my-app
          env:
            - name: HARDWALL_API_KEY
              valueFrom:
                secretKeyRef: { name: hardwall, key: api-key }
          securityContext:
            runAsUser: 1000
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
      volumes:
        - name: hardwall-config
          configMap: { name: hardwall-sidecar }
