apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [namespaces.yaml, runners.yaml, daemon.yaml]
configMapGenerator:
  - name: hardwall
    namespace: hardwall
    files: [config.json, serve.mjs]
images:
  - name: hardwall-daemon
    # Where you pushed it. The runner's image is named in config.json.
    newName: hardwall-daemon
    newTag: latest
