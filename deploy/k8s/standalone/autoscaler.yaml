apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: hardwall
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: hardwall }
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 70 }
  behavior:
    # A Pod that goes takes its contexts and workspaces with it.
    scaleDown:
      stabilizationWindowSeconds: 900
