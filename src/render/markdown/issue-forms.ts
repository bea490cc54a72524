// The issue forms of Codex's own repository. Each client has one, and a link can fill a field by its id.

import type { ThreadInfo } from '../../model/thread.js';

export interface ShortField {
  id: string;
  label: string;
  /** Absent where only the user knows. */
  value?: string;
  advice?: string;
}

export interface IssueForm {
  template: string;
  /** Those before the description, in the form's order. */
  fields: ShortField[];
}

const NEW_ISSUE = 'https://github.com/openai/codex/issues/new';
const PLAN = { id: 'plan', label: 'What subscription do you have?' };
const PLATFORM = { id: 'platform', label: 'What platform is your computer?' };
const TERMINAL = { id: 'terminal', label: 'What terminal emulator and version are you using (if applicable)?' };
const DOCTOR = {
  id: 'doctor',
  label: 'Codex doctor report',
  advice: 'Run `codex doctor --json`, read it, and paste it here.',
};
const IDE = { id: 'ide', label: 'Which IDE are you using?' };

/** Undefined for another agent's thread. */
export function formFor({ agent, client = '', codexVersion, settings }: ThreadInfo<string>): IssueForm | undefined {
  if (agent !== 'codex') return undefined;
  // The app and the extension have numbers of their own, which a thread does not record.
  const core = codexVersion && `Codex core ${codexVersion}`;
  const version = (label: string, value: string | undefined): ShortField => ({ id: 'version', label, value });
  if (/desktop/i.test(client)) {
    const label = 'What version of the Codex App are you using (From “About Codex” dialog)?';
    return { template: '1-codex-app.yml', fields: [version(label, core), PLAN, PLATFORM] };
  }
  if (/vscode/i.test(client)) {
    const label = 'What version of the IDE extension are you using?';
    return { template: '2-extension.yml', fields: [version(label, core), PLAN, IDE, PLATFORM] };
  }
  if (/^codex[-_](?:tui|cli|exec)/i.test(client)) {
    const model = { id: 'model', label: 'Which model were you using?', value: settings.model };
    const label = 'What version of Codex CLI is running?';
    return { template: '3-cli.yml', fields: [version(label, codexVersion), PLAN, model, PLATFORM, TERMINAL, DOCTOR] };
  }
  return { template: '4-bug-report.yml', fields: [] };
}

/** It holds no text of the conversation, since an address ends up in histories and logs. */
export function formLink({ template, fields }: IssueForm): string {
  const filled = fields.flatMap(({ id, value }): [string, string][] => (value ? [[id, value]] : []));
  return `${NEW_ISSUE}?${new URLSearchParams([['template', template], ...filled])}`;
}
