// Every built-in detector. To add one, write a row in the file for its subject, and its name in the test's list.

import type { Detector } from './detector.js';
import { ADDRESSES } from './identity/addresses.js';
import { AT_SIGNS } from './identity/at-sign.js';
import { BRANCHES } from './identity/branches.js';
import { DEVICES } from './identity/devices.js';
import { HOSTS } from './identity/hosts.js';
import { KEYED_VALUES } from './identity/keyed.js';
import { LOG_FORMATS } from './identity/log-format.js';
import { LOGINS } from './identity/logins.js';
import { OWN_HOSTS } from './identity/own-hosts.js';
import { PEOPLE } from './identity/people.js';
import { REMOTES } from './identity/remotes.js';
import { SELF_NAMING } from './identity/self-naming.js';
import { TENANTS } from './identity/tenants.js';
import { TRACES } from './identity/traces.js';
import { CLOUD_ACCOUNTS } from './personal/cloud.js';
import { CONTACTS } from './personal/contacts.js';
import { FIELDS } from './personal/fields.js';
import { LINKS } from './personal/links.js';
import { PAYMENTS } from './personal/payments.js';
import { RECORDS } from './personal/records.js';
import { BLOCKS } from './secrets/blocks.js';
import { BROWSER } from './secrets/browser.js';
import { CALLS } from './secrets/calls.js';
import { FLAGS } from './secrets/flags.js';
import { LANGUAGES } from './secrets/languages.js';
import { PAIRS } from './secrets/pairs.js';
import { PLACED } from './secrets/placed.js';
import { PROSE } from './secrets/prose.js';
import { PROVIDERS } from './secrets/providers.js';
import { RANDOM_STRINGS } from './secrets/random.js';
import { SHAPES } from './secrets/shapes.js';
import { SOURCES } from './secrets/source.js';
import { STATEMENTS } from './secrets/statements.js';
import { TABLES } from './secrets/tables.js';
import { WEB } from './secrets/web.js';

/** Rows that share a trigger run in this order. */
export const ROWS: Detector[] = [
  ...PROVIDERS,
  ...SHAPES,
  ...BLOCKS,
  ...WEB,
  ...FLAGS,
  ...STATEMENTS,
  ...CALLS,
  ...PAIRS,
  ...TABLES,
  ...SOURCES,
  ...PROSE,
  ...LANGUAGES,
  ...BROWSER,
  ...PLACED,
  ...RANDOM_STRINGS,
  ...AT_SIGNS,
  ...HOSTS,
  ...DEVICES,
  ...PEOPLE,
  ...LOG_FORMATS,
  ...TENANTS,
  ...OWN_HOSTS,
  ...LOGINS,
  ...REMOTES,
  ...ADDRESSES,
  ...SELF_NAMING,
  ...PAYMENTS,
  ...CONTACTS,
  ...RECORDS,
  ...CLOUD_ACCOUNTS,
  ...LINKS,
  ...TRACES,
  ...BRANCHES,
  ...FIELDS,
  ...KEYED_VALUES,
];
