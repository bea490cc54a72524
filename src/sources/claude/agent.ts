import type { Agent, Term } from '../../model/agent.js';

export const TRANSCRIPT = 'transcript' as Term;

const OWN_FILES =
  String.raw`CLAUDE\.md|history\.jsonl|agent-memory|paste-cache|file-history|` +
  String.raw`projects(?![^\s"']*tool-results)`;
const HOME = String.raw`(?:~|HOME\}?|/root|[\\/](?:home|Users)[\\/][^\\/\n]{1,64})`;
/** A search of the whole home finds its memories too. A project's own `.claude` folder holds only settings. */
const MEMORY =
  String.raw`(?:\.claude|CLAUDE_CONFIG_DIR\}?%?)["']?[\\/]+(?:${OWN_FILES})|` +
  String.raw`${HOME}[\\/]\.claude[\\/]?(?=["']?(?:\s|$))|CLAUDE\.local\.md`;

export const CLAUDE: Agent = {
  id: 'claude' as Term,
  name: 'Claude Code',
  stores: { [TRANSCRIPT]: 'the transcript' },
  memory: new RegExp(MEMORY),
};
