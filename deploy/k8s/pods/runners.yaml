apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: { name: hardwall, namespace: hardwall-runners }
rules:
  - apiGroups: ['']
    resources: [pods]
    verbs: [create, get, list, watch, delete]
  # A WebSocket opens with GET, and newer API servers ask for `create` as well.
  - apiGroups: ['']
    resources: [pods/exec]
    verbs: [get, create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: { name: hardwall, namespace: hardwall-runners }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: hardwall }
subjects:
  - { kind: ServiceAccount, name: hardwall, namespace: hardwall }
---
apiVersion: v1
kind: ResourceQuota
metadata: { name: hardwall, namespace: hardwall-runners }
spec:
  hard:
    pods: '64'
    # This also counts finished Pods.
    count/pods: '256'
    limits.cpu: '128'
    limits.memory: 64Gi
    limits.ephemeral-storage: 64Gi
---
# The second line of defence. Each Pod's seccomp filter is the first, since a cluster need not enforce this.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: deny-all, namespace: hardwall-runners }
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
