// Compares what threadreel read through the app-server with what it read from the files.
// Both are cut down to what the API carries, and everything that is left has to be equal.

import type { Action, Call, FileChange, Item } from '../../src/model/thread.js';
import type { ThreadTruth } from '../recorder/truth.js';
import { byInput, callsIn } from './calls.js';
import { differences } from './difference.js';
import type { Export, Row } from './threadreel.js';

/** The API has no items for scripts, plans or keys sent to a process. */
const CARRIED_ACTIONS: Action[] = ['command', 'patch', 'mcp', 'search', 'image', 'agent', 'tool'];
const CARRIED_IN_LEGACY: Action[] = ['patch', 'mcp', 'search'];

function isCarried({ action, name, status }: Call<string>, legacy: boolean): boolean {
  // A patch that does not apply is refused before it becomes an item.
  if (name === 'tool_search' || (action === 'patch' && status === 'failed')) return false;
  return (legacy ? CARRIED_IN_LEGACY : CARRIED_ACTIONS).includes(action);
}

/** Files are numbered as they first appear, which is also in calls that the API lacks. */
const unnumbered = (file: FileChange<string>): FileChange<string> => ({ ...file, id: undefined, movedToId: undefined });

function carriedCall({ action, name, status, input, output, exitCode, cwd, files, calls, thread }: Call<string>) {
  // The API tells what became of an agent, and not the arguments or the result that the model saw.
  if (action === 'agent' || action === 'tool') return { name, status, thread: thread?.thread.id };
  // It sorts a patch's files, and lacks the tool's reply to the model.
  if (action === 'patch')
    return { name, status, files: files?.map(unnumbered).sort((a, b) => a.path.localeCompare(b.path)) };
  // It has all of a process's output in one piece.
  const afterInput = callsIn(calls ?? []).filter((call) => call.action === 'input');
  return { name, status, input, output: [output, ...afterInput.map((call) => call.output)].join(''), exitCode, cwd };
}

const byNameAndInput = (a: Call<string>, b: Call<string>): number => a.name.localeCompare(b.name) || byInput(a, b);

function carriedItems(items: Item<string>[], legacy: boolean): object[] {
  const carried: object[] = [];
  const adjacent: Call<string>[] = [];
  // With scripts gone, nothing tells which of the calls between two messages ran at once.
  const flush = (): void => void carried.push(...adjacent.splice(0).sort(byNameAndInput).map(carriedCall));
  for (const item of items) {
    if (item.kind === 'call') adjacent.push(...callsIn([item]).filter((call) => isCarried(call, legacy)));
    else if (item.kind !== 'context' && item.kind !== 'agent-message') {
      flush();
      carried.push({ ...item, at: undefined });
    }
  }
  flush();
  return carried;
}

function carriedRow({ id, title, archived, parentId, forkedFromId, cwd, branch }: Row): Row {
  return { id, title, archived, parentId, forkedFromId, cwd, branch };
}

function carried({ thread, turns, notes }: Export, legacy: boolean): object {
  const { status, commit, codexVersion, agentName } = thread;
  return {
    thread: {
      ...carriedRow(thread),
      status,
      commit,
      codexVersion,
      agentName,
      models: legacy ? undefined : thread.models,
    },
    // The API has forgotten the turns that were rolled back.
    turns: turns
      .filter(({ origin }) => origin !== 'undone')
      .map(({ origin, status, items }) => ({ origin, status, items: carriedItems(items, legacy) })),
    notes: notes.filter(({ code }) => code !== 'app-server'),
  };
}

/** The API may leave out of its list a sub-agent whose task was encrypted. Its parent still leads to it. */
export const mayBeUnlisted = (truth: ThreadTruth): boolean => truth.parent_id !== null && !truth.user_prompts.length;

export function compareWithApi(fromFiles: Export, fromApi: Export, legacy: boolean): string[] {
  return [
    ...differences(['app-server'], fromApi.thread.stores, 'stores'),
    ...differences(carried(fromFiles, legacy), carried(fromApi, legacy)),
  ];
}

export function compareListings(fromFiles: Row[], fromApi: Row[], threads: ThreadTruth[]): string[] {
  return threads.flatMap((truth) => {
    // The API's list names no fork's source, and previews a thread by its first prompt, even an inherited one.
    const lacking = truth.inherited_prompts.length ? { forkedFromId: undefined, title: undefined } : {};
    const rowsIn = (rows: Row[]): object[] =>
      rows.filter(({ id }) => id === truth.id).map((row) => ({ ...carriedRow(row), ...lacking }));
    const listed = rowsIn(fromApi);
    return !listed.length && mayBeUnlisted(truth) ? [] : differences(rowsIn(fromFiles), listed, truth.scenario);
  });
}
