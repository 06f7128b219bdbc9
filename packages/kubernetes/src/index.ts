export { Api } from './api.js';
export { kubernetesBackend, type KubernetesOptions } from './backend.js';
export { runnerPod } from './manifest.js';
