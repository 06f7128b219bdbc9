import { host, provide } from './scope.js';

provide({ ...host.load<object>('events'), ...host.load<object>('exception') });
