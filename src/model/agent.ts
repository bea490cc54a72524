// What the stages after a source may know of the agent that wrote a thread.

import type { FileChange } from './thread.js';

declare const fixed: unique symbol;

/** A word from a source's own code, such as the name of a store. It is never a thread's text, so it needs no mask. */
export type Term = string & { readonly [fixed]: true };

export interface Agent {
  id: Term;
  name: string;
  /** How a page names each store, by its term. */
  stores: Record<string, string>;
  /** Finds, in a command or a path, the files and tools through which an agent learns of its other threads. */
  memory: RegExp;
  /** The program with which the agent's commands can apply a patch, if it has one. */
  patcher?: {
    isCalled(program: string): boolean;
    /** The changes in a patch that it was given. The command's output says whether each applied. */
    changesIn(patch: string, output: string): FileChange<string>[];
  };
}

/** It stands for the agent of a pull request's diff and subjects. */
export const GIT: Agent = { id: 'git' as Term, name: 'git', stores: {}, memory: /(?!)/ };
