#!/usr/bin/env node
// Starts the bundled program. As CommonJS, it loads a module only when a command first needs it.

import { createRequire } from 'node:module';
import type * as Program from './commands/program.js';

const program: typeof Program = createRequire(import.meta.url)('./program.cjs');
await program.run();
