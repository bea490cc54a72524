// The part of a service's host that names its customer.

import { words } from '../../common/lists.js';
import type { Detector } from '../detector.js';
import { anyOf, anyText, re } from '../pattern.js';
import { isCoined, isDictionaryWord, isOrdinaryWord } from '../text/vocabulary.js';

const SERVICES = words(`
  atlassian.net slack.com zendesk.com freshdesk.com okta.com auth0.com onelogin.com sharepoint.com onmicrosoft.com
  my.salesforce.com lightning.force.com service-now.com myshopify.com supabase.co supabase.in snowflakecomputing.com
  cloud.databricks.com grafana.net sentry.io pagerduty.com jfrog.io azurecr.io vault.azure.net database.windows.net
  core.windows.net azurewebsites.net openai.azure.com visualstudio.com awsapps.com herokuapp.com vercel.app netlify.app
  workers.dev pages.dev fly.dev onrender.com up.railway.app firebaseapp.com firebaseio.com web.app appspot.com
  iam.gserviceaccount.com mongodb.net neon.tech upstash.io ngrok.io ngrok-free.app ngrok-free.dev trycloudflare.com
  rds.amazonaws.com azuredatabricks.net bamboohr.com myworkday.com youtrack.cloud`);
const WORKSPACES = words(`
  linear.app/ dev.azure.com/ app.terraform.io/app/ app.pulumi.com/ app.shortcut.com/ wandb.ai/ buildkite.com/
  sentry.io/organizations/ app.circleci.com/pipelines/github/ linkedin.com/in/ calendly.com/`);
/** The service's own hosts, and those that its manual makes up. */
const NOBODY = new RegExp(
  '^(?:www|api|app|docs?|hooks|files|status|support|help|login|cdn|blog|join|developers?|my|your.*|' +
    'my-?(?:app|company|project|org|site|store|shop|tenant|domain).*|example.*|acme.*|xyz.*|abc.*|' +
    'contoso|tenant|company|project|dev|test|demo)$',
  'i',
);
/** These stand between the customer's name and the service's. */
const REGION = re`(?:\.(?:blob|file|queue|table|dfs|ingest|\d{1,2}|[a-z]{2}|[a-z]{2}-[a-z]{4,9}-?\d|aws|gcp|azure))`;

const CLOUD_NAME_LEAD = anyOf(
  re`(?<=--|\n|gcp_|cloud_|set )project(?:[_-]?id)?(?: ?= ?| )`,
  'project_?id"?: ?',
  'accountname=',
  '(?:s3|gs)://',
  '--(?:bucket|account-name|org)[ =]',
);

export const TENANTS: Detector[] = [
  {
    name: 'tenant-host',
    triggers: SERVICES.map((service) => `.${service}`),
    pattern:
      re`(?<=(?<![\w.$}>-])(?:([a-z\d][\w-]{1,62})\.)??([a-z\d][\w-]{2,62})${REGION}{0,3})` +
      re`\.${anyText(SERVICES)}(?![\w-])`,
    flags: 'i',
    kind: 'tenant',
    rule: 'tenant',
    accept: (name) =>
      !NOBODY.test(name) && !isOrdinaryWord(name) && !/^(?:db|ingest|blob|[a-z]{2}-[a-z]+-?\d)$/.test(name),
    example: 'https://«{word}».atlassian.net/browse/TILL-12',
    counterExample: 'https://your-domain.atlassian.net and https://api.slack.com',
  },
  {
    name: 'workspace-address',
    triggers: WORKSPACES,
    pattern: re`(?<!pkgs\.)${anyText(WORKSPACES)}([a-z][\w-]{2,60})`,
    kind: 'tenant',
    rule: 'tenant',
    accept: (name) => !NOBODY.test(name) && !isDictionaryWord(name),
    example: 'https://linear.app/«{word}»/issue/APP-318',
    counterExample: 'https://linear.app/docs/start',
  },
  {
    name: 'cloud-resource',
    triggers: ['project', 'accountname=', 's3://', 'gs://', '--bucket', '--account-name', '--org'],
    pattern: re`${CLOUD_NAME_LEAD}["']?([a-z][a-z\d.-]{4,62})(?=[\s"';/]|$)`,
    flags: 'i',
    kind: 'tenant',
    rule: 'tenant',
    accept: (name) => !NOBODY.test(name) && !/\.\w+$|[a-z][A-Z]/.test(name) && name.split(/[\d.-]+/).some(isCoined),
    example: 'aws s3 ls s3://«{word}-invoices»/2026',
    counterExample: 'aws s3 ls s3://backup-bucket/2026',
  },
];

export const isService = (host: string): boolean =>
  /(?:amazonaws|myqcloud|aliyuncs)\.com$|cloudfront\.net$/.test(host) ||
  SERVICES.some((service) => host.endsWith(`.${service}`));
