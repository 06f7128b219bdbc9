import type { Route } from '../route.js';
import { contextRoutes } from './contexts.js';
import { runRoutes } from './runs.js';
import { snapshotRoutes } from './snapshots.js';
import { workspaceRoutes } from './workspaces.js';

export const routes: Route[] = [...runRoutes, ...contextRoutes, ...workspaceRoutes, ...snapshotRoutes];
