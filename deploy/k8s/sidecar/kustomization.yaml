apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [deployment.yaml]
configMapGenerator:
  - name: hardwall-sidecar
    files: [config.json]
images:
  - name: hardwall-daemon
    # Where you pushed it.
    newName: hardwall-daemon
    newTag: latest
