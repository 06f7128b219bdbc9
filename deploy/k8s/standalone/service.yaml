apiVersion: v1
kind: Service
metadata:
  name: hardwall
spec:
  selector:
    app.kubernetes.io/name: hardwall
  ports:
    - { name: api, port: 7420, targetPort: api }
