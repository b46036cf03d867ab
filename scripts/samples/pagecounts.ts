import { LANGUAGES, type Language } from './languages.ts';
import { Random } from './random.ts';

const ROW_COUNT = 50_000;

const HEADER = `# Page request counts for one day, in the format of Wikimedia's daily pagecounts files.
# Each line is: project page daily-total hourly-counts
# The first ten rows are real, from 1 December 2012 (Wikimedia, CC0). All the others are generated.`;

const REAL_ROWS = [
  'Ar.mw Ar 5 M3R2',
  'De.mw De 3 T3',
  'En.mw En 3 E1F2',
  'aa.b ?banner=B12_5C_113020_hover_nohover 11 A11',
  'aa.b File:Broom_icon.svg 2 D1X1',
  'aa.b File:Commons-logo.svg 1 X1',
  'aa.b File:Incubator-notext.svg 5 C1G1V1X2',
  'aa.b File:Wikibooks-logo.svg 1 X1',
  'aa.b File:Wikimania.svg 1 X1',
  'aa.b File:Wikimedia-logo.svg 1 X1',
];

/** Wikipedia, Wiktionary, Wikibooks, Wikiquote, Wikisource and Wikinews. */
const PROJECTS = Object.entries({ z: 80, k: 8, b: 4, q: 3, s: 3, n: 2 }).map(
  ([suffix, weight]) => ({ suffix, weight }),
);

/** How busy each local hour is: quiet before dawn, with a bump at noon and a peak in the evening. */
const RHYTHM = [
  52, 33, 21, 15, 13, 15, 25, 42, 60, 74, 83, 88, 92, 89, 88, 90, 93, 96, 100, 108, 116, 114, 98,
  74,
];
const RHYTHM_TOTAL = RHYTHM.reduce((sum, share) => sum + share);

/** The smaller projects lost this hour's data. */
const MISSING_HOUR = 7;

export function generatePagecounts(): string {
  const random = new Random(20_121_201);
  const rows = new Map<string, string>();
  while (rows.size < ROW_COUNT - REAL_ROWS.length) {
    const language = random.weighted(LANGUAGES);
    const { suffix } = random.weighted(PROJECTS);
    const { title, appeal } = makeTitle(random, language);
    const key = `${language.code}.${suffix} ${title}`;
    // A Pareto tail: most pages get a view or two, and a few get thousands.
    const mean = (appeal * (suffix === 'z' ? 1 : 0.2)) / (1 - random.fraction() * 0.9995) ** 0.85;
    const counts = packHours(random, language, mean, suffix === 'n' || suffix === 'q');
    if (counts && !rows.has(key)) rows.set(key, `${key} ${counts}`);
  }
  return `${[HEADER, ...REAL_ROWS, ...[...rows.values()].toSorted()].join('\n')}\n`;
}

function makeTitle(
  random: Random,
  { topics, patterns, weight }: Language,
): { title: string; appeal: number } {
  const topic = random.pick(topics);
  const isMain = random.fraction() < 0.05;
  const year = String(random.between(1800, 2012));
  const title = isMain ? topic : random.pick(patterns).replace('#', year).replace('@', topic);
  // Real dumps hold titles as each browser sent them, so one page can appear in both spellings.
  const isEncoded = random.fraction() < 0.12;
  const appeal = isMain ? (weight * 60) / (topics.indexOf(topic) + 1) : 1.5;
  return { title: isEncoded ? encodeURI(title) : title, appeal };
}

/** `total hourly-counts`, or undefined when nobody came. */
function packHours(
  random: Random,
  { offset }: Language,
  mean: number,
  missesHour: boolean,
): string | undefined {
  let total = 0;
  let packed = '';
  for (let hour = 0; hour < 24; hour++) {
    const letter = String.fromCharCode(65 + hour);
    const views = random.count((mean * RHYTHM[(hour + offset + 24) % 24]!) / RHYTHM_TOTAL);
    if (missesHour && hour === MISSING_HOUR) {
      packed += `${letter}?`;
    } else if (views > 0) {
      packed += letter + views;
      total += views;
    }
  }
  // As in the real files, a missing hour is counted as an average one.
  return total === 0
    ? undefined
    : `${missesHour ? Math.round((total * 24) / 23) : total} ${packed}`;
}
