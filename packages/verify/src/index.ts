export { PLACES } from './places.js';
export { diagnose, type Diagnosis } from './doctor.js';
export { ProbeEngine } from './probe/engine.js';
export { PROMISES } from './promises.js';
export { runChecks, selectChecks, summarise, type Finding, type Row } from './verify.js';
