import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import type { Detector, Sample } from '../../src/detect/detector.js';
import { ROWS } from '../../src/detect/rows.js';
import { Runner } from '../../src/detect/runner.js';
import { type Expanded, expand } from './samples.js';

const NAMES = `
  anthropic-key openrouter-key openai-key github-token gitlab-token npm-token pypi-token aws-key google-key
  google-token slack-token stripe-key sendgrid-key huggingface-token docker-token vault-token tailscale-key age-key
  atlassian-token jwt twilio-key databricks-token model-service-key hosting-key workplace-key monitoring-key
  commerce-key build-service-key agent-service-key platform-key business-key registry-key short-key hex-key
  dotted-key slack-webhook webhook health-ping telegram-token azure-secret terraform-token airtable-token
  mailchimp-key discord-token password-manager-key chat-webhook postgres-hash crypt-hash labelled-hash key-block
  kubernetes-secret url-password url-token go-dsn oracle-dsn grant-in-query node-provider-path stream-key pgpass
  cookie-jar cookie-header data-url mysql-flag mongo-flag mysql-tools-flag remote-desktop-flag mosquitto-flag
  nuget-flag dotnet-flag cloud-flag registry-flag redis-flag sqlcmd-flag ldap-flag keychain-flag key-partition-flag
  signtool-flag cmdkey-flag openssl-flag htpasswd-flag snmp-flag snmp-privacy-flag ssh-keygen-flag ssh-keygen-old-flag signer-flag bundler-flag wpa-flag
  rabbitmq-flag samba-flag curl-flag oracle-flag steam-flag coverage-flag minio-flag argument-list sql-identified-by
  secure-string net-use chpasswd piped-to-sudo piped-to-login redis-monitor protocol-line login-subcommand
  expect-script key-as-user imap-login secret-id wifi-profile disk-recovery-key wallet-words wallet-accounts
  call-argument hashed-literal assigned-value adjacent-value table-column typed-at-prompt printed-by-store sentence
  quoted-nearby user-and-password latin-languages other-scripts loan-word browser-tool page-snapshot browser-script
  random-string at-sign internal-host host-variable uname system-log ssh-host default-machine-name commit-author
  git-user-name blame git-user-section reflog shortlog author-field copyright mailbox-name introduction name-in-query
  commit-trailer dated-commit account-record registered-owner passwd-entry refused-account named-by-tool offered-phone
  bank-account slack-message-link shared-draft-link bootstrap-token login-to-encode one-time-code key-as-first-argument
  id-output grant-in-path name-field birth-field street-field street-address personal-column
  east-asian-record east-asian-mobile chinese-citizen-id windows-sid device-number wifi-name onedrive-company wechat-id
  author-login
  login-variable file-owner terminal-session session-log signed-in-account forge-greeting forge-account ssh-user
  user-argument process-owner ssh-remote listed-remote pushed-remote configured-remote printed-remote public-address
  private-address self-naming card card-code iban international-phone labelled-phone phone-in-other-scripts
  north-american-phone national-id national-id-in-other-scripts aws-arn account-in-host account-in-path
  account-field prefixed-account azure-subscription google-document-link notion-link video-call-link
  meeting-room-link slack-invite-link chat-invite-link shared-file-link short-share-link sharepoint-link
  workspace-link gist-link url-query full-commit short-commit thread-id request-query
 branch-in-command branch-in-message branch-as-reference branch-of-commit branch-list tenant-host log-format keyed-identity workspace-address login-in-address access-log value-for-store
  account-number name-beside-email signature attached-device placed-argument placed-nearby placed-setting signing-secret
 user-list own-package apple-device company-host cloud-resource apple-team plain-name code-owner handle-in-comment
 company-name labelled-iban`;

/**
 * A catch-all takes any value by its looks or its field, and so many that others know better. Like every row it must find its own
 * example, where no other row may. It alone may also find the examples of others, whose rows give the better label.
 */
const CATCH_ALLS = [
  'random-string',
  'placed-nearby',
  'keyed-identity',
  'plain-name',
  'name-beside-email',
  'assigned-value',
];
const SEEDS = [1, 2, 3, 4, 5];

const runners = new Map(ROWS.map((row) => [row, new Runner([row])]));

const foundBy = (row: Detector, { text, hints }: Expanded): string[] =>
  (runners.get(row)?.run(text, hints) ?? []).map(({ start, end }) => `${start}-${end}`);

const drawn = (sample: Sample): Expanded[] => SEEDS.map((seed) => expand(sample, seed));

test('no row is lost, and none shares its name', () => {
  expect(ROWS.map(({ name }) => name).sort()).toEqual(NAMES.trim().split(/\s+/).sort());
});

describe.each(ROWS)('the row $name', (row) => {
  test('masks what its example marks, alone', () => {
    for (const example of drawn(row.example)) {
      expect(example.marked).not.toEqual([]);
      expect(new Set(foundBy(row, example)), example.text).toEqual(new Set(example.marked));
    }
  });

  test('leaves its counter-example', () => {
    for (const counter of drawn(row.counterExample)) expect(foundBy(row, counter), counter.text).toEqual([]);
  });

  test('is the only one to find that', () => {
    const others = ROWS.filter((other) => other !== row && !CATCH_ALLS.includes(other.name));
    for (const example of drawn(row.example)) {
      const rivals = others.filter((other) => foundBy(other, example).some((at) => example.marked.includes(at)));
      expect(rivals.map(({ name }) => name)).toEqual([]);
    }
  });
});

test('no line of a detector is wider than 120 columns', () => {
  const folder = path.join(import.meta.dirname, '../../src/detect');
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.ts'));
  const lines = files.flatMap((file) => readFileSync(path.join(folder, file), 'utf8').split('\n'));
  expect(lines.filter((line) => line.length > 120)).toEqual([]);
});
