// Links that let whoever holds them into a document, a meeting or a workspace. The host stays.

import { words } from '../../common/lists.js';
import type { Detector } from '../detector.js';
import { anyText, re } from '../pattern.js';
import { isPlaceholder } from '../secrets/stand-ins.js';

/** The rest of a link, without the punctuation after it. */
const REST = re`[^\s"'<>\x60)\]|\u3000-\uffff]{0,600}(?<![.,;:!?*])`;

/** `path` leads from the host to the part that grants access, and `grant` is how that part begins. */
type Service = [hosts: string, path: string, grant: string, example: string];

const SERVICES: Record<string, Service> = {
  'google-document': [
    'docs.google.com/ drive.google.com/ colab.research.google.com/ script.google.com/',
    re`(?:[\w/]{0,40}?\b(?:d|s|folders|drive)/(?:e/)?|\w{1,12}\?(?:\w{1,12}=\w{1,12}&)?id=)`,
    re`[\w-]{25}`,
    'document/d/«{mixed:44}/edit»',
  ],
  notion: ['notion.so/ notion.site/ notion.com/', '', re`[^\s?]{0,200}[\da-f]{32}`, '«Refund-policy-{hex:32}»'],
  'video-call': [
    `zoom.us/ zoom.com/ teams.microsoft.com/ teams.live.com/ teams.cloud.microsoft/ meeting.tencent.com/ webex.com/
    vc.feishu.cn/`,
    re`(?:[jws]|my|dm|meet|rec/share|rec/play|l/[a-z-]{1,20}|\w{1,30}/j\.php)[/?]`,
    re`\S{5}`,
    'j/«{digits:11}»',
  ],
  'meeting-room': [
    'meet.google.com/ meet.jit.si/ whereby.com/',
    '',
    re`\w+-\w+-\w|\w{16}`,
    '«{lower:3}-{lower:4}-{lower:3}»',
  ],
  'slack-invite': ['join.slack.com/', '(?:t|share)/', re`\S{12}`, 't/«{word}/shared_invite/zt-{lower:9}»'],
  'slack-message': ['slack.com/', '(?:archives|client)/', re`[A-Z][A-Z\d]{8}`, 'archives/«C{upper:10}/p{digits:16}»'],
  'shared-draft': [
    'overleaf.com/ excalidraw.com/ hackmd.io/ onedrive.live.com/',
    re`(?:read/|project/|#room=|#json=|[\w.]{0,12}\?(?:res|c)?id=)?`,
    re`(?=[a-z]{0,20}[A-Z\d])\w{12}`,
    '«{digits:10}{lower:12}»',
  ],
  'chat-invite': [
    'chat.whatsapp.com/ discord.gg/ discord.com/invite/ t.me/+ t.me/joinchat/ signal.group/#',
    '',
    re`(?=[\w-]{0,20}[A-Z\d])[\w-]{7}`,
    '«{mixed:22}»',
  ],
  'shared-file': [
    `dropbox.com/ box.com/ pan.baidu.com/ pan.quark.cn/ mega.nz/ wetransfer.com/ icloud.com/ loom.com/ chatgpt.com/
    claude.ai/ aliyundrive.com/`,
    '(?:s|sh|scl/f[io]|share|file|folder|downloads|iclouddrive)/',
    re`[\w-]{8}`,
    'scl/fi/«{lower:21}/plan.pdf?dl=0»',
  ],
  'short-share': [
    '1drv.ms/ we.tl/ forms.gle/ photos.app.goo.gl/ share.weiyun.com/ share.1password.com/ send.bitwarden.com/',
    '',
    re`\S{8}`,
    '«w/s!{mixed:20}»',
  ],
  sharepoint: ['sharepoint.com/', '(?::[a-z]:|sites|personal)/', re`\S{5}`, ':w:/«g/{mixed:30}»'],
  workspace: [
    `figma.com/ miro.com/ canva.com/ airtable.com/ trello.com/ feishu.cn/ larksuite.com/ docs.qq.com/ coda.io/
    lucid.app/`,
    '(?:(?:file|design|board|proto|app/board|invite(?:/b)?|docx?|wiki|sheets?|base|d|lucidchart)/|(?=shr|app[A-Z\\d]))',
    re`(?=[\w=-]{0,40}[A-Z\d])[\w=-]{10}`,
    'design/«{mixed:22}/Checkout»',
  ],
  gist: ['gist.github.com/ gist.githubusercontent.com/', '', re`(?:[\w-]{1,40}/)?[\da-f]{20}`, '«{word}/{hex:32}»'],
};

export const LINKS: Detector[] = Object.entries(SERVICES).map(([name, [hosts, path, grant, example]]) => ({
  name: `${name}-link`,
  triggers: words(hosts),
  pattern: re`(?<![\w-])${anyText(words(hosts))}${path}(?=${grant})(${REST})`,
  kind: 'link',
  rule: 'private-link',
  accept: (link) => !isPlaceholder(link),
  example: `see https://${words(hosts)[0]}${example}.`,
  counterExample: `see https://${words(hosts)[0]}help.`,
}));
