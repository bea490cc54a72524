// The ids of cloud accounts and tenants, which name a customer.

import { UUID } from '../../common/ids.js';
import { words } from '../../common/lists.js';
import type { Detector, PatternRow } from '../detector.js';
import { anyOf, re } from '../pattern.js';

const GOOGLE_BILLING = re`[\dA-F]{6}-[\dA-F]{6}-[\dA-F]{6}`;
const OPENAI_ORGANISATION = re`org-(?=[a-z]{0,23}[A-Z\d])[A-Za-z\d]{24}`;
const STRIPE_ACCOUNT = re`acct_1[A-Za-z\d]{15}`;
const ORACLE_TENANCY = re`ocid1\.(?:tenancy|user)[\w.]{30,90}`;
const TWILIO_ACCOUNT = re`AC[\da-f]{32}`;
const OWNER_ID = '(?:owner|org|organization|open|union)[_-]?id';
const OWNER_FIELD = re`(?:(?:account|tenant|subscription)(?:[ _-]?(?:id|number))?|${OWNER_ID})`;
const ANY_ID = anyOf(UUID, re`\d{12}`, re`\d{4}-\d{4}-\d{4}`, re`[\da-f]{32}`, GOOGLE_BILLING);
/** Documentation counts up, or repeats a digit. */
const isReal = (id: string): boolean => !/12345678|(\w)\1{3}(?:(\w)\2{3}){2}/.test(id.replaceAll('-', ''));

const TABLE: Omit<PatternRow, 'kind' | 'rule'>[] = [
  {
    name: 'aws-arn',
    triggers: ['arn:aws'],
    pattern: re`arn:aws[\w-]{0,10}:[\w-]{1,40}:[\w-]{0,30}:(\d{12})\b`,
    example: 'arn:aws:iam::«{digits:12}»:role/ci',
    counterExample: 'arn:aws:iam::123456789012:role/ci',
  },
  {
    name: 'account-in-host',
    triggers: ['.dkr.ecr', '.signin.aws', '.r2.cloudflarestorage', '-compute@developer'],
    pattern: re`(?<=\b(\d{11,13}|[\da-f]{32}))[.-]`,
    example: '«{digits:12}».dkr.ecr.eu-west-1.amazonaws.com',
    counterExample: 'ACCOUNT.dkr.ecr.eu-west-1.amazonaws.com',
  },
  {
    name: 'account-in-path',
    triggers: [
      ...['/subscriptions/', '/tenants/', '/accounts/', 'billingaccounts/', 'projects/'],
      ...['microsoftonline.com/', 'sts.windows.net/', 'amazonaws.com/', 'dash.cloudflare.com/'],
    ],
    pattern: re`(?!projects/\w{8}-|/accounts/\w{8}-)/?[\w.]{1,20}/(${ANY_ID})(?![\w-])`,
    flags: 'i',
    example: '/subscriptions/«{uuid}»/resourceGroups',
    counterExample: '/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups',
  },
  {
    name: 'account-field',
    triggers: words('account tenant subscription ownerid owner_id org_id orgid organization openid unionid'),
    pattern: re`${OWNER_FIELD}["'\x60*]{0,2}(?: is| {0,20}[:=])? {0,20}["'\x60(]?(${ANY_ID})(?![\w-])`,
    flags: 'i',
    example: '"tenantId": "«{uuid}»"',
    counterExample: '"accountCreated": "{digits:12}"',
  },
  {
    name: 'prefixed-account',
    triggers: ['org-', 'acct_', 'ocid1.', ' ac', '"ac', "'ac", '=ac', '/ac'],
    pattern: re`\W?\b(${anyOf(OPENAI_ORGANISATION, STRIPE_ACCOUNT, ORACLE_TENANCY, TWILIO_ACCOUNT)})\b`,
    example: 'in organization «org-{mixed:24}»',
    counterExample: 'in org-settings',
  },
  {
    name: 'apple-team',
    triggers: ['development_team', 'teamid', 'team_id', 'team-id', 'teamidentifier', 'apple d', 'developer id '],
    pattern:
      re`(?:\w{0,12}team[_-]?(?:id\w{0,8})?["']? ?[:= (] ?["']?|[\w ]{8,30}: [^()\n]{3,60} \()` +
      re`((?=[A-Z]*\d)[A-Z\d]{10})\b`,
    flags: 'i',
    example: 'DEVELOPMENT_TEAM = «7{upper:9}»;',
    counterExample: 'DEVELOPMENT_TEAM = "";',
  },
  {
    name: 'azure-subscription',
    triggers: ['"azurecloud"'],
    pattern: re`"AzureCloud",[^{}]{0,200}?"id": ?"(${UUID})"`,
    example: '"environmentName": "AzureCloud",\n"id": "«{uuid}»"',
    counterExample: '"name": "AzureCloud"},\n{"id": "{uuid}"',
  },
];

export const CLOUD_ACCOUNTS: Detector[] = TABLE.map((row) => ({
  ...row,
  kind: 'account-id',
  rule: 'cloud-account',
  accept: isReal,
}));
