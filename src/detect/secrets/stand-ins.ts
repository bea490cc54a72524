// Values that stand in for a secret: placeholders, references, and the places where one is kept.

import { anyOf, anyWord, lazy, re } from '../pattern.js';
import { wordSet } from '../text/lines.js';

/** Long values are judged by their start. */
export const SAMPLE = 256;

const NOT_VALUES = wordSet(`
  null nil none undefined true false yes no on off empty unset required optional string str number int boolean bool
  any unknown never void object text varchar bytes hidden masked redacted removed sensitive missing invalid valid
  expired enabled disabled default auto password passwd secret token key pass pwd example sample dummy placeholder
  todo tbd foo bar include omit same-origin bearer basic n/a error failed ok set not value this self prompt stdin ask
  inherit always automatic manual random generated external internal supported unsupported deprecated`);

const INVITATION = anyWord('your my the some insert enter paste put replace change add');
const INVITED = anyWord('here me this key token secret pass own with api value');
const PLACEHOLDER = lazy(
  anyOf(
    re`^${INVITATION}[-_ .]\w*[-_ ]?${INVITED}|^your`,
    '(?:[-_ ]here|placeholder|changeme|change[-_]me|redacted|example(?:key)?)$',
    '^(?:example|dummy|fake|sample|not[-_]a)[-_]',
    re`x{5}|abcdefghijklmnopqrstuvwxyz|\*{3}|•{3}|\.\.\.$|…|^(.)\1+$`,
  ),
  'i',
);

const SHELL_VARIABLE = re`^\$${anyWord(re`
  [({] [A-Za-z_][A-Za-z_]*\d?$ [A-Z_][A-Z0-9_]*(?:$|[^\w!#%^&*]) \d$ env: \w+(?:->|\.[a-z]|\[)`)}`;
const TEMPLATE_SLOT = anyWord(re`
  \$\{ \{\{ #\{ ^<[^>|^]*>?$ ^<% ^%(?:\w+%(?:$|[\\/:%])|\(\w+\)) ^%[sdv]$ ^\{[\w.[\]'"]*\}$ ^__\w+__$`);
const REMARK = re`^\[[\w …-]+\]|^\([a-z ]+\)?$`;
const LOOKUP = `^${anyWord(re`
  process\.env os\.environ env[.(:[] var\. local\. secrets?\. data\. vault: op:// arn: ssm: ref\+
  !(?:Ref|Sub|vault|secret|env)\b @Microsoft\.KeyVault`)}`;
const REGEX_LITERAL = re`^/(?:\^|\[|\(\W)`;
const STRUCT_TAG = `^${anyWord('json yaml xml db form env toml gorm bson')}:"`;
const VALIDATION = re`^(?:required|nullable|sometimes)\|`;
const REFERENCE = lazy(anyOf(SHELL_VARIABLE, TEMPLATE_SLOT, REMARK, LOOKUP, REGEX_LITERAL, STRUCT_TAG, VALIDATION));

const FILE_TYPE = anyWord(`
  pem key crt json ya?ml txt env p12 jks toml conf [jt]sx? py md html sh pub gpg log png jpe?g pdf csv zip gz parquet
  tfstate lua java kt cs cpp php rb vue xml sql`);
const URL_OR_PATH = re`^(?:[a-z][\w+.-]{1,20}://|~[\\/]|\.{1,2}[\\/]|[A-Za-z]:[\\/]|/[a-z.][a-z\d_.-]*(?:/[\w.@-]*)*$)`;
const WINDOWS_FOLDERS = re`^[\w.@-]+(?:\\+[\w.@-]+){2}`;
const LOCATION = lazy(anyOf(URL_OR_PATH, WINDOWS_FOLDERS, re`^[\w./\\@-]+\.${FILE_TYPE}(?::\d+)*:?$`));

export const isPlaceholder = (value: string): boolean =>
  NOT_VALUES.has(value.toLowerCase()) ||
  PLACEHOLDER().test(value.slice(0, SAMPLE)) ||
  REFERENCE().test(value.slice(0, SAMPLE));

/** A stand-in, or the place where a secret is kept. */
export const isStandIn = (value: string): boolean => isPlaceholder(value) || LOCATION().test(value.slice(0, SAMPLE));
