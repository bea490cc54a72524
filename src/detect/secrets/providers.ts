// Tokens that name their issuer. Lengths are minimums, well below the real ones, since output is often cut short.

import { words } from '../../common/lists.js';
import type { Detector } from '../detector.js';
import { anyText, lazy, matchAt, re } from '../pattern.js';
import { isPlaceholder } from './stand-ins.js';
import { isWordy } from './values.js';

/** The characters of a token's body, and the name of such characters in an example. */
type Alphabet = [pattern: string, drawn: string];

const URL_SAFE: Alphabet = [re`[\w-]`, 'mixed'];
const ALNUM: Alphabet = ['[A-Za-z0-9]', 'mixed'];
const UPPER: Alphabet = ['[A-Z0-9]', 'upper'];
const HEX: Alphabet = ['[0-9a-f]', 'hex'];
const DOTTED: Alphabet = [re`[\w.=+/-]`, 'mixed'];

type Provider = [prefixes: string, alphabet: Alphabet, least: number];

/** Each is labelled with its name. */
const LABELLED: Record<string, Provider> = {
  'anthropic-key': ['sk-ant-', URL_SAFE, 16],
  'openrouter-key': ['sk-or-', URL_SAFE, 16],
  'openai-key': ['sk-', URL_SAFE, 20],
  'github-token': ['ghp_ gho_ ghs_ ghu_ ghr_ github_pat_', [re`\w`, 'mixed'], 10],
  'gitlab-token': [
    'glpat- glptt- gldt- glrt- glcbt- gloas- glsoat- glft- glimt- glagent- glffct- GR1348941',
    [re`[\w.-]`, 'mixed'],
    12,
  ],
  'npm-token': ['npm_', ALNUM, 24],
  'pypi-token': ['pypi-Ag', URL_SAFE, 16],
  'aws-key': ['AKIA ASIA ABIA ACCA', UPPER, 16],
  'google-key': ['AIza GOCSPX- 1//0', URL_SAFE, 20],
  'google-token': ['ya29.', DOTTED, 20],
  'slack-token': ['xoxb- xoxp- xoxa- xoxr- xoxs- xoxe- xoxc- xoxd- xapp- xwfp-', URL_SAFE, 10],
  'stripe-key': ['sk_live_ sk_test_ rk_live_ rk_test_ sk_prod_ rk_prod_ whsec_', ALNUM, 10],
  'sendgrid-key': ['SG.', DOTTED, 40],
  'huggingface-token': ['hf_ api_org_', ALNUM, 24],
  'docker-token': ['dckr_pat_ dckr_oat_', URL_SAFE, 12],
  'vault-token': ['hvs. hvb. hvr.', URL_SAFE, 20],
  'tailscale-key': ['tskey-', URL_SAFE, 16],
  'age-key': ['AGE-SECRET-KEY-', UPPER, 16],
  'atlassian-token': ['ATATT3 ATCTT3 ATBB', [re`[\w=-]`, 'mixed'], 24],
  jwt: ['eyJ', [re`[\w.=-]`, 'mixed'], 30],
  'twilio-key': ['SK', HEX, 32],
  'databricks-token': ['dapi', ['[0-9a-f-]', 'hex'], 32],
};

/** These are all labelled `api-key`. */
const OTHERS: Record<string, Provider> = {
  'model-service-key': ['gsk_ xai- pplx- r8_ fw_ nvapi- csk- tvly- pcsk_ lsv2_', URL_SAFE, 20],
  'hosting-key': ['sbp_ sb_secret_ dop_v1_ doo_v1_ dor_v1_ pscale_pw_ pscale_tkn_ pul- nfp_ rnd_ HRKU-', URL_SAFE, 20],
  'workplace-key': ['lin_api_ ntn_ figd_ PMAK- xkeysib- pat-na1- pat-eu1- EAACEdEose', URL_SAFE, 20],
  'monitoring-key': ['glsa_ glc_ sntryu_ NRAK- NRII-', URL_SAFE, 20],
  'commerce-key': ['shpat_ shpss_ shpca_ shppa_ sq0atp- sq0csp-', URL_SAFE, 20],
  'build-service-key': ['rubygems_ sqp_ squ_ sqa_ bkua_ CCIPAT_ AKCp', URL_SAFE, 20],
  'agent-service-key': ['ctx7sk- e2b_ sgp_ jina_ sk_car_ wandb_v1_ bb_live_ apify_api_ tgp_v1_', URL_SAFE, 20],
  'platform-key': ['vcp_ vci_ vca_ vcr_ vck_ cfut_ cfat_ cfk_ napi_ pnu_ pscale_oauth_ tr_prod_ tr_dev_', URL_SAFE, 20],
  'business-key': ['phx_ rdme_ fio-u- p8e- shippo_live_ duffel_live_ FLWSECK- EZAK xsmtpsib- APP_USR-', URL_SAFE, 20],
  'registry-key': ['CLOJARS_ cmVmdGtu sha256~ ico- bedrock-api-key- ABSK', [re`[\w+/=-]`, 'mixed'], 24],
  'short-key': ['npg_ AVNS_ LTAI AKID sm_pat_ sm_aat_ sm_sat_', URL_SAFE, 12],
  'hex-key': ['fc- v1.0- SEC', ['[0-9a-f-]', 'hex'], 32],
  'dotted-key': [
    'dp.pt. dp.st. dp.sa. dp.ct. sntrys_ fm2_ fo1_ ops_ey sl.B sl.u. sk.ey dt0c01. fm1r_ fm1a_',
    DOTTED,
    30,
  ],
};

const LABELLED_PREFIXES = Object.values(LABELLED).flatMap(([prefixes]) => words(prefixes));

export const isReal = (value: string): boolean =>
  !isPlaceholder(value) && !/(.)\1{9}/.test(value.slice(0, 40).replace(/A{10,}/, ''));

const isName = (body: string): boolean => isWordy(body) && /[a-z][_-][a-z]+[_-][a-z]/.test(body.slice(0, 200));

function rowOf(name: string, kind: string, [list, [alphabet, drawn], least]: Provider): Detector {
  const prefixes = words(list);
  // `sk-` leaves `sk-ant-` to its own row, before it reads on: else each one in a long run would read the rest.
  const longer = LABELLED_PREFIXES.filter((other) => prefixes.some((own) => other !== own && other.startsWith(own)));
  const noLonger = longer.length ? `(?!${anyText(longer)})` : '';
  // A counted repeat overflows the stack on a run of megabytes, so the length is checked apart.
  const pattern = lazy(`(?<![A-Za-z0-9])${noLonger}${anyText(prefixes)}(${alphabet}+)`, 'y');
  return {
    name,
    triggers: prefixes.map((prefix) => prefix.toLowerCase()),
    at({ text, add }, index) {
      const [whole, body = ''] = matchAt(pattern, text, index) ?? [];
      if (!whole) return undefined;
      const token = whole.endsWith('.') ? whole.slice(0, -1) : whole;
      if (body.length >= least && isReal(body.slice(0, 200)) && !isName(body))
        add(index, index + token.length, kind, 'provider');
      return index + whole.length;
    },
    example: `got «${prefixes[0]}{${drawn}:${least}}» back`,
    counterExample: `got ${prefixes[0]}{${drawn}:${least - 1}} back`,
  };
}

export const PROVIDERS: Detector[] = [
  ...Object.entries(LABELLED).map(([name, provider]) => rowOf(name, name, provider)),
  ...Object.entries(OTHERS).map(([name, provider]) => rowOf(name, 'api-key', provider)),
];
