import type { ThreadSummary } from '../../model/material.js';
import { shortId } from '../../model/naming.js';
import { hasEdits } from '../../policy/edits/store.js';
import { cell } from './columns.js';

export interface ThreadRow {
  id: string;
  time: string;
  project: string;
  title: string;
  status: string;
}

/** In the user's own time zone: this is for their eyes only. */
function localTime(at: number | undefined): string {
  if (!at) return 'not recorded';
  return new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace('T', ' ');
}

export function threadRow({
  id,
  updatedAt,
  createdAt,
  cwd,
  title,
  status,
  endedInError,
  archived,
  parentId,
  forkedFromId,
}: ThreadSummary): ThreadRow {
  const traits = [
    endedInError && 'ended in an error',
    archived && 'archived',
    parentId && 'child',
    forkedFromId && 'fork',
    hasEdits(id) && 'edited',
  ].filter(Boolean);
  return {
    id: cell(shortId(id)),
    time: localTime(updatedAt ?? createdAt),
    project: cell(cwd?.split(/[\\/]/).findLast(Boolean) ?? ''),
    title: cell(title),
    status: [...(status === 'complete' && traits.length ? [] : [status]), ...traits].join(', '),
  };
}
