# The standalone form, with every run in a container on a Docker engine outside the cluster.
# Put that engine's address in place of 192.0.2.10, in both places.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../standalone]
configMapGenerator:
  - name: hardwall
    behavior: replace
    files: [config.json]
patches:
  - patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: hardwall
      spec:
        template:
          spec:
            containers:
              - name: hardwall
                env:
                  - { name: DOCKER_HOST, value: 'tcp://192.0.2.10:2376' }
                  - { name: DOCKER_TLS_VERIFY, value: '1' }
                  - { name: DOCKER_CERT_PATH, value: /etc/docker-tls }
                volumeMounts:
                  - { name: docker-tls, mountPath: /etc/docker-tls, readOnly: true }
            volumes:
              # It holds ca.pem, cert.pem and key.pem.
              - name: docker-tls
                secret: { secretName: hardwall-docker-tls }
  - target: { kind: NetworkPolicy }
    patch: |
      - op: replace
        path: /spec/egress
        value:
          - to: [{ ipBlock: { cidr: 192.0.2.10/32 } }]
            ports: [{ port: 2376 }]
