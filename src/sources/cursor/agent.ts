import type { Agent, Term } from '../../model/agent.js';

export const DATABASE = 'database' as Term;
export const TRANSCRIPT = 'transcript' as Term;

export const CURSOR: Agent = {
  id: 'cursor' as Term,
  name: 'Cursor',
  stores: { [DATABASE]: 'the editor’s database', [TRANSCRIPT]: 'a transcript' },
  memory: /agent-transcripts|\.cursor[\\/]+(?:chats|memor)|\bstate\.vscdb\b|\bupdate_memory\b/,
};
