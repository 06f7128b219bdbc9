apiVersion: apps/v1
kind: Deployment
metadata:
  name: hardwall
spec:
  # The autoscaler sets the number of replicas.
  selector:
    matchLabels:
      app.kubernetes.io/name: hardwall
  template:
    metadata:
      labels:
        app.kubernetes.io/name: hardwall
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # The pause before SIGTERM, then 25 seconds of draining.
      terminationGracePeriodSeconds: 40
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: hardwall
          image: hardwall-daemon
          args:
            - serve
            - --host=0.0.0.0
            - --admin-host=0.0.0.0
            - --admin-port=7421
            - --config=/etc/hardwall/config.json
          env:
            - name: HARDWALL_API_KEY
              valueFrom:
                secretKeyRef: { name: hardwall, key: api-key }
          ports:
            - { name: api, containerPort: 7420 }
            - { name: admin, containerPort: 7421 }
          livenessProbe:
            httpGet: { path: /healthz, port: admin }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /readyz, port: admin }
            periodSeconds: 5
            timeoutSeconds: 5
          lifecycle:
            # So that the Service has stopped sending here before admission stops.
            preStop:
              sleep: { seconds: 5 }
          resources:
            # Sized for config.json: see "Memory" in docs/deployment.md.
            requests: { cpu: '1', memory: 4Gi }
            limits: { memory: 4Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - { name: config, mountPath: /etc/hardwall, readOnly: true }
      volumes:
        - name: config
          configMap: { name: hardwall }
