import { present } from '../../common/lists.js';
import { plural } from '../../common/wording.js';
import { isStripped } from '../../model/markers.js';
import type { Story, StoryTurn } from '../../model/story.js';
import type { ThreadStatus } from '../../model/thread.js';

/** What an index page says of one replay. All of it is redacted text. */
export interface SiteEntry {
  title: string;
  description: string;
  facts: string;
  status: ThreadStatus;
  /** Only where the preset keeps times. */
  date?: number;
  /** The files that it changed, for the search. */
  paths?: string[];
  /** The prompts and answers, for the search. */
  turns?: { turn: number; text: string }[];
}

function saidIn({ blocks }: StoryTurn): string {
  const said = blocks.filter((block) => block.type === 'prompt' || block.type === 'answer');
  const standing = said.filter(({ item }) => !isStripped(item, 'text') && !isStripped(item, 'explanation'));
  return present(standing.map((block) => (block.type === 'prompt' ? block.item.text : block.markdown))).join('\n');
}

export function siteEntry({ replay: { thread }, description, facts, changes, turns }: Story): SiteEntry {
  return {
    title: thread.title,
    description,
    facts: present([...facts, changes.length && `${plural(changes.length, 'file')} changed`]).join(' · '),
    status: thread.status,
    date: thread.createdAt,
    paths: changes.length ? changes.map(({ path }) => path) : undefined,
    turns: turns.map((told) => ({ turn: told.turn.number, text: saidIn(told) })).filter(({ text }) => text),
  };
}
