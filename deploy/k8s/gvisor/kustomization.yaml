# The standalone form under gVisor, which the nodes must have. For the sidecar, name ../sidecar in its place.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../standalone, runtime-class.yaml]
patches:
  - target: { kind: Deployment }
    patch: |
      - { op: add, path: /spec/template/spec/runtimeClassName, value: gvisor }
